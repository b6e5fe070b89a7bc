// Orphans: the pages that no other page links to, those with the most words first
// $collection = null: by default the latest
// $limit = 25: the most rows
// @phrase orphans of $collection
MATCH (collection:Collection)
WHERE collection.key = coalesce($collection, collection.key)
WITH collection ORDER BY collection.updated DESC LIMIT 1
MATCH (collection)<-[:IN_COLLECTION]-(page:Page)
WHERE NOT EXISTS { (page)<-[:LINKS_TO]-() }
RETURN COUNT { (page)-[:CONTAINS]->() } AS words, page.title AS title, page.url AS url,
       coalesce(page.noindex, false) AS noindex, page AS path
ORDER BY words DESC, url LIMIT toInteger($limit)
