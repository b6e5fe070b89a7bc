// The $limit pages most co-cited with the page $key: the count is of pages that link to both.
MATCH (page:Page {key: $key})<-[:LINKS_TO]-(source)
WITH DISTINCT page, source
MATCH (source)-[:LINKS_TO]->(other)
WHERE other <> page
WITH other, count(DISTINCT source) AS count
RETURN other.url AS url, coalesce(other.title, '') AS title, count
ORDER BY count DESC, url LIMIT $limit
