// Authorities: the pages that the most pages link to from their content, with the cited works outside the collection
// $collection = null: by default the latest
// $limit = 25: the most rows
// @phrase authorities of $collection
MATCH (collection:Collection)
WHERE collection.key = coalesce($collection, collection.key)
WITH collection ORDER BY collection.updated DESC LIMIT 1
CALL (collection) {
  MATCH (collection)<-[:IN_COLLECTION]-(page:Page)<-[:LINKS_TO {inContent: true}]-(source)
  WHERE page.kind IS NULL
  RETURN page, source
  UNION ALL
  MATCH (collection)<-[:IN_COLLECTION]-(source:Page)
  WHERE source.sources IS NOT NULL OR source.type IS NOT NULL
  MATCH (source)-[:LINKS_TO]->(page:Page {outside: true})
  RETURN page, source
}
WITH page, count(DISTINCT source) AS links
RETURN links, page.title AS title, page.url AS url, coalesce(page.outside, false) AS outside, page AS path
ORDER BY links DESC, url LIMIT toInteger($limit)
