// How many link targets of the collection $collection are there, and are no pages.
MATCH (:Collection {id: $collection})-[:SKIPPED]->(target:Page)
WHERE target.status IS NULL AND EXISTS { (target)<-[:LINKS_TO]-() }
RETURN count(target) AS downloads
