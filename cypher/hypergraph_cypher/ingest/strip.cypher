// Remove the words of the pages with $keys, and each of their links that has neither end in a collection.
// Words, aliases and unfetched pages go too, once nothing else refers to them.
UNWIND $keys AS key
MATCH (page:Page {key: key})
CALL (page) {
  MATCH (page)-[tie:CONTAINS|LINKS_TO]-(other)
  WHERE tie.count IS NOT NULL AND other.key IS NOT NULL
    AND (other:Word OR NOT EXISTS { (other)-[:IN_COLLECTION]->(:Collection) })
  DELETE tie
  RETURN other
  UNION
  RETURN page AS other
}
WITH DISTINCT other
WHERE (other.digest IS NULL OR other.key IN $keys) AND NOT EXISTS { (other)-[:!ALIAS_OF]-() }
CALL (other) {
  MATCH (alias:Alias)-[tie:ALIAS_OF]->(other)
  DELETE tie
  WITH alias WHERE NOT EXISTS { (alias)--() }
  DELETE alias
}
WITH other WHERE NOT EXISTS { (other)--() }
DELETE other
