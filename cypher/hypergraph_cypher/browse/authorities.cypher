// Authorities: the pages of the collection that the most pages link to from their content
// $collection = null: by default the latest
// $limit = 25: the most rows
// @phrase authorities of $collection
MATCH (collection:Collection)
WHERE collection.key = coalesce($collection, collection.key)
WITH collection ORDER BY collection.updated DESC LIMIT 1
MATCH (collection)<-[:IN_COLLECTION]-(page:Page)<-[:LINKS_TO {inContent: true}]-(source)
WHERE page.kind IS NULL
WITH page, count(DISTINCT source) AS links
RETURN links, page.title AS title, page.url AS url, page AS path
ORDER BY links DESC, url LIMIT toInteger($limit)
