// The pages that are marked noindex, or that have nofollow links in their content
// $collection = null: by default the latest
// $limit = 25: the most rows
MATCH (collection:Collection)
WHERE collection.key = coalesce($collection, collection.key)
WITH collection ORDER BY collection.updated DESC LIMIT 1
MATCH (collection)<-[:IN_COLLECTION]-(page:Page)
WITH page, coalesce(page.noindex, false) AS noindex, COUNT { (page)-[:LINKS_TO {nofollow: true, inContent: true}]->() } AS nofollow
WHERE noindex OR nofollow > 0
RETURN noindex, nofollow, page.title AS title, page.url AS url, page AS path
ORDER BY noindex DESC, nofollow DESC, url LIMIT toInteger($limit)
