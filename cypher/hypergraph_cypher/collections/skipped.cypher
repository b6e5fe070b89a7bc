// The URLs that the collection $name skipped, with the reason for each.
MATCH (:Collection {key: $name})-[skipped:SKIPPED]->(page:Page)
RETURN skipped.reason AS reason, page.url AS url
ORDER BY reason, url
