// In the collection $collection, make each of $rows (key, url, target, targetUrl, digest) another name for its target,
// and move its links there. A target that is an alias stands for its page, so chains collapse and a loop stops at its
// last link. Returns the keys of the pages that the aliases replace.
// A relationship without a `count` is the user's own.
// A page has a `digest` if its content is stored.
UNWIND $rows AS row
CALL (row) {
  OPTIONAL MATCH (:Alias {collectionId: $collection, key: row.target})-[:ALIAS_OF]->(final:Page)
  WITH coalesce(final.key, row.target) AS targetKey
  WHERE targetKey <> row.key AND NOT EXISTS { (:Alias {collectionId: $collection, key: row.key}) }
  MERGE (target:Page {collectionId: $collection, key: targetKey})
  ON CREATE SET target.url = row.targetUrl
  CREATE (:Alias {collectionId: $collection, key: row.key, url: row.url, digest: row.digest})-[:ALIAS_OF]->(target)
  WITH target
  MATCH (page:Page {collectionId: $collection, key: row.key})
  CALL (page, target) {
    MATCH (source)-[old:LINKS_TO]->(page)
    WHERE old.count IS NOT NULL
    FOREACH (_ IN CASE WHEN source <> target THEN [1] END |
      CREATE (source)-[new:LINKS_TO]->(target)
      SET new = properties(old), new.via = coalesce(old.via, page.key))
    DELETE old
  }
  CALL (page, target) {
    MATCH (alias:Alias)-[old:ALIAS_OF]->(page)
    CREATE (alias)-[:ALIAS_OF]->(target)
    DELETE old
  }
  CALL (page, target) {
    MATCH (page)-[old:IN_COLLECTION]->(collection)
    WHERE target.digest IS NOT NULL
    MERGE (target)-[new:IN_COLLECTION]->(collection)
    ON CREATE SET new = properties(old)
  }
  RETURN page.key AS key
}
RETURN key
