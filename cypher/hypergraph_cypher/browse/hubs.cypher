// Hubs: the pages whose content links to the most other pages of the collection
// $collection = null: by default the latest
// $limit = 25: the most rows
// @phrase hubs of $collection
MATCH (collection:Collection)
WHERE collection.key = coalesce($collection, collection.key)
WITH collection ORDER BY collection.updated DESC LIMIT 1
MATCH (collection)<-[:IN_COLLECTION]-(:Page)<-[link:LINKS_TO {inContent: true}]-(page:Page)
WITH collection, page, count(DISTINCT endNode(link)) AS links
WHERE EXISTS { (page)-[:IN_COLLECTION]->(collection) }
RETURN links, page.title AS title, page.url AS url, page AS path
ORDER BY links DESC, url LIMIT toInteger($limit)
