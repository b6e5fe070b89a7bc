// Record on the collection $name why each of $rows (key, url, reason, status) was skipped.
MATCH (collection:Collection {key: $name})
UNWIND $rows AS row
WITH collection, row WHERE NOT EXISTS { (:Alias {key: row.key}) }
MERGE (page:Page {key: row.key})
ON CREATE SET page.url = row.url
SET page.status = coalesce(row.status, page.status)
MERGE (page)<-[skipped:SKIPPED]-(collection)
SET skipped.reason = row.reason
