// The pages most co-cited with one: the count is of pages whose content links to both
// $url: the page, by its URL or its title
// $collection = null: by default the latest that has the page
// $limit = 25: the most rows
// @action Page: Show co-cited pages
MATCH (page:Page {url: $url})
MATCH (collection:Collection {id: page.collectionId})
WHERE collection.name = coalesce($collection, collection.name)
WITH page, collection ORDER BY page.digest IS NULL, collection.query IS NOT NULL, collection.updated DESC LIMIT 1
MATCH (page)<-[link:LINKS_TO]-(source)
WHERE coalesce(link.inContent, true)
WITH DISTINCT page, source
MATCH (source)-[link:LINKS_TO]->(other:Page)
WHERE coalesce(link.inContent, true) AND other.kind IS NULL AND other <> page AND other.url IS NOT NULL
WITH other, count(DISTINCT source) AS count
RETURN count, coalesce(other.title, '') AS title, other.url AS url, other AS path
ORDER BY count DESC, url LIMIT toInteger($limit)
