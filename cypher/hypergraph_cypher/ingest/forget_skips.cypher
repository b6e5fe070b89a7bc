// Forget what the collection $name skipped, as a crawl is about to judge it anew.
MATCH (:Collection {key: $name})-[skipped:SKIPPED]->(page)
DELETE skipped
WITH page WHERE NOT EXISTS { (page)--() }
DELETE page
