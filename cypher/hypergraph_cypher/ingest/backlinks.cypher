// Record that each of $rows (key, url, title), a page that may never be fetched, links to the page `target`.
// A fetched page's own links are the better evidence, and are left as they are.
UNWIND $rows AS row
OPTIONAL MATCH (:Alias {key: row.target})-[:ALIAS_OF]->(final:Page)
MATCH (target:Page {key: coalesce(final.key, row.target)})
WHERE target.key <> row.key AND NOT EXISTS { (:Alias {key: row.key}) }
MERGE (source:Page {key: row.key})
ON CREATE SET source.url = row.url
WITH row, source, target WHERE source.digest IS NULL
SET source.title = row.title
MERGE (source)-[link:LINKS_TO]->(target)
ON CREATE SET link.count = 1, link.inContent = true
