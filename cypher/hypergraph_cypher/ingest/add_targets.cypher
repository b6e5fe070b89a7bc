// Make sure that every link target in $keys and $urls has a node, and list those that are aliases of another page.
// One that has an entry in $titles is a cited work, and is given that name unless its own content is stored.
// A page has a `digest` if its content is stored.
UNWIND range(0, size($keys) - 1) AS i
OPTIONAL MATCH (:Alias {collectionId: $collection, key: $keys[i]})-[:ALIAS_OF]->(page:Page)
CALL (i, page) {
  WITH i WHERE page IS NULL
  MERGE (target:Page {collectionId: $collection, key: $keys[i]})
  ON CREATE SET target.url = $urls[i]
  WITH target, $titles[i] AS title
  WHERE title <> coalesce(target.title, '') AND target.digest IS NULL
  SET target.title = title, target.outside = true
}
WITH i, page WHERE page IS NOT NULL
RETURN $keys[i] AS alias, page.key AS page
