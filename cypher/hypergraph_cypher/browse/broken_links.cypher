// Broken links: the targets that answered with an error, say "not found" or have no file, the most linked first
// $collection = null: by default the latest
// $limit = 25: the most rows
MATCH (collection:Collection)
WHERE collection.key = coalesce($collection, collection.key)
WITH collection ORDER BY collection.updated DESC LIMIT 1
MATCH (target:Page {collectionId: collection.id})
WHERE target.key IS NOT NULL
  AND (target.kind = 'missing' OR (target.status >= 400 AND NOT target.status IN [401, 403, 429]))
MATCH (target)<-[:LINKS_TO]-(page:Page)
WHERE EXISTS { (page)-[:IN_COLLECTION]->(collection) }
WITH target, count(DISTINCT page) AS links, min(page.url) AS linkedFrom
RETURN links, coalesce(target.status, 404) AS status, target.url AS url, linkedFrom, target AS path
ORDER BY links DESC, url LIMIT toInteger($limit)
