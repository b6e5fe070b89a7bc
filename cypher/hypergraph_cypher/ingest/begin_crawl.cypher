// Open the crawl $visit on the collection $name, or with null go on with the unfinished one. Old skips are judged anew.
MATCH (collection:Collection {key: $name})
SET collection.crawl = coalesce($visit, collection.crawl)
WITH collection
CALL (collection) {
  MATCH (collection)-[skipped:SKIPPED]->(page)
  DELETE skipped
  WITH page WHERE NOT EXISTS { (page)--() }
  DELETE page
}
RETURN collection.crawl AS visit
