// The pages most coupled with one: the count is of pages that both link to, menus apart
// $url: the page, by its URL or its title
// $collection = null: by default the latest that has the page
// $limit = 25: the most rows
// @action Page: Show coupled pages
MATCH (page:Page {url: $url})
MATCH (collection:Collection {id: page.collectionId})
WHERE collection.name = coalesce($collection, collection.name)
WITH page, collection ORDER BY page.digest IS NULL, collection.query IS NOT NULL, collection.updated DESC LIMIT 1
// A link in the template counts only if it leads to a listing of the page, as the one to its tag does.
MATCH (page)-[link:LINKS_TO]->(target)
WHERE coalesce(link.inContent, true) OR (target.kind = 'listing' AND (target)-[:LINKS_TO {inContent: true}]->(page))
WITH DISTINCT page, target
MATCH (target)<-[link:LINKS_TO]-(other:Page)
WHERE other.kind IS NULL AND other <> page AND other.url IS NOT NULL
  AND (coalesce(link.inContent, true) OR (target.kind = 'listing' AND (target)-[:LINKS_TO {inContent: true}]->(other)))
WITH other, count(DISTINCT target) AS count
RETURN count, coalesce(other.title, '') AS title, other.url AS url, other AS path
ORDER BY count DESC, url LIMIT toInteger($limit)
