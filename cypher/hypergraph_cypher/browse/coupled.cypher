// The pages most coupled with one: the count is of pages that both link to
// $url: the page
// $collection = null: by default the latest that has the page
// $limit = 25: the most rows
// @action Page: Show coupled pages
MATCH (page:Page {url: $url})
MATCH (collection:Collection {id: page.collectionId})
WHERE collection.name = coalesce($collection, collection.name)
WITH page, collection ORDER BY page.digest IS NULL, collection.query IS NOT NULL, collection.updated DESC LIMIT 1
MATCH (page)-[:LINKS_TO]->(target)
WITH DISTINCT page, target
MATCH (target)<-[:LINKS_TO]-(other:Page)
WHERE other <> page AND other.url IS NOT NULL
WITH other, count(DISTINCT target) AS count
RETURN count, coalesce(other.title, '') AS title, other.url AS url, other AS path
ORDER BY count DESC, url LIMIT toInteger($limit)
