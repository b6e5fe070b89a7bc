// Give the link targets of the collection $collection the HTTP errors that the collections $others have for them.
// A page has a `digest` if its content is stored.
// Asking for a `key` lets the index on (collectionId, key) be used.
MATCH (target:Page {collectionId: $collection})
WHERE target.key IS NOT NULL AND target.digest IS NULL
SET target.status = head(COLLECT {
  UNWIND $others AS id
  MATCH (known:Page {collectionId: id, key: target.key})
  WHERE known.status IS NOT NULL
  RETURN known.status
})
