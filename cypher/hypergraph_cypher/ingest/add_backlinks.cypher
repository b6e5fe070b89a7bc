// Record in the collection $collection that each of $rows (key, url, title), a page that it may never have, links to its
// page `target` (count, inContent). A stored page's own links are the better evidence, and are left as they are.
// A page has a `digest` if its content is stored.
UNWIND $rows AS row
OPTIONAL MATCH (:Alias {collectionId: $collection, key: row.target})-[:ALIAS_OF]->(final:Page)
MATCH (target:Page {collectionId: $collection, key: coalesce(final.key, row.target)})
WHERE target.key <> row.key AND NOT EXISTS { (:Alias {collectionId: $collection, key: row.key}) }
MERGE (source:Page {collectionId: $collection, key: row.key})
ON CREATE SET source.url = row.url
WITH row, source, target WHERE source.digest IS NULL
SET source.title = row.title
MERGE (source)-[link:LINKS_TO]->(target)
ON CREATE SET link.count = row.count, link.inContent = row.inContent
