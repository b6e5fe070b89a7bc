// Record on the collection $collection why each of $rows (key, url, reason, status) was skipped.
MATCH (collection:Collection {id: $collection})
UNWIND $rows AS row
WITH collection, row WHERE NOT EXISTS { (:Alias {collectionId: $collection, key: row.key}) }
MERGE (page:Page {collectionId: $collection, key: row.key})
ON CREATE SET page.url = row.url
SET page.status = CASE WHEN row.status IS NULL THEN page.status WHEN row.status >= 400 THEN row.status END
MERGE (page)<-[skipped:SKIPPED]-(collection)
SET skipped.reason = row.reason
