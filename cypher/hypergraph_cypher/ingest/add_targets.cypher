// Make sure that every link target in $keys and $urls has a node, and list those that are aliases of another page.
UNWIND range(0, size($keys) - 1) AS i
OPTIONAL MATCH (:Alias {collectionId: $collection, key: $keys[i]})-[:ALIAS_OF]->(page:Page)
CALL (i, page) {
  WITH i WHERE page IS NULL
  MERGE (target:Page {collectionId: $collection, key: $keys[i]})
  ON CREATE SET target.url = $urls[i]
}
WITH i, page WHERE page IS NOT NULL
RETURN $keys[i] AS alias, page.key AS page
