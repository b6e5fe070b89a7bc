// The cited works outside the collection $collection that two or more of the pages with $keys link to, with those pages.
UNWIND $keys AS key
MATCH (:Page {collectionId: $collection, key: key})-[:LINKS_TO]->(work:Page {outside: true})
WITH work, collect(DISTINCT key) AS citing
WHERE size(citing) > 1
RETURN work.key AS key, work.url AS url, work.title AS title, citing
ORDER BY url
