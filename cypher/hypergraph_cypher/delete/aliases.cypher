// Delete up to $limit aliases of the collection $collection. One that the user's own relationship refers to keeps its URL.
// Asking for a `key` lets the index on (collectionId, key) be used.
MATCH (alias:Alias {collectionId: $collection})
WHERE alias.key IS NOT NULL
WITH alias LIMIT $limit
CALL (alias) {
  MATCH (alias)-[tie:ALIAS_OF]->()
  DELETE tie
}
REMOVE alias.collectionId, alias.key, alias.digest
WITH alias
CALL (alias) {
  WITH alias WHERE NOT EXISTS { (alias)--() }
  DELETE alias
}
RETURN count(*) AS done
