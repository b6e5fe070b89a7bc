// Add $rows, each [source key, target key, count, inContent], except from pages that were stored with links of their own.
UNWIND $rows AS row
MATCH (source:Page {key: row[0]}), (target:Page {key: row[1]})
WHERE source.digest IS NULL
MERGE (source)-[link:LINKS_TO]->(target)
SET link.count = row[2], link.inContent = row[3]
