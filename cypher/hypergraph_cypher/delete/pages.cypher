// Delete up to $limit pages of the collection $collection, and the words that only they have.
// A page that the user's own relationship refers to keeps its URL, and whatever the user gave it.
// A relationship without a `count` is the user's own.
// Asking for a `key` lets the index on (collectionId, key) be used.
MATCH (page:Page {collectionId: $collection})
WHERE page.key IS NOT NULL
WITH page LIMIT $limit
WITH collect(page) AS pages
CALL (pages) {
  UNWIND pages AS page
  MATCH (page)-[tie:CONTAINS|LINKS_TO|IN_COLLECTION|SKIPPED]-(other)
  WHERE other:HypergraphDiscarded OR (tie.count IS NOT NULL AND (other.collectionId = $collection OR other.stem IS NOT NULL))
  DELETE tie
  WITH DISTINCT other WHERE other:Word AND NOT EXISTS { (other)--() }
  DELETE other
}
UNWIND pages AS page
SET page += $noContent  // a null for each property that comes with content
REMOVE page.collectionId, page.key, page.title, page.status
WITH page
CALL (page) {
  WITH page WHERE NOT EXISTS { (page)--() }
  DELETE page
}
RETURN count(*) AS done
