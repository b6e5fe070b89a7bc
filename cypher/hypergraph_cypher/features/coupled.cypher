// The $limit pages most coupled with the page $key: the count is of pages that both link to.
MATCH (page:Page {key: $key})-[:LINKS_TO]->(target)
WITH DISTINCT page, target
MATCH (target)<-[:LINKS_TO]-(other)
WHERE other <> page
WITH other, count(DISTINCT target) AS count
RETURN other.url AS url, coalesce(other.title, '') AS title, count
ORDER BY count DESC, url LIMIT $limit
