// Record the date that a feed or a sitemap gives each of $rows (key, date), which may be an alias, in the collection
// $collection. The step that takes out the template chooses between it and the page's own.
UNWIND $rows AS row
OPTIONAL MATCH (:Alias {collectionId: $collection, key: row.key})-[:ALIAS_OF]->(target:Page)
MATCH (page:Page {collectionId: $collection, key: coalesce(target.key, row.key)})
WHERE page.outline IS NOT NULL
SET page.listedDate = row.date
