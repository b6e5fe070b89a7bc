// Forget what the collection $collection skipped under the key $prefix, as its source is about to be judged anew.
MATCH (:Collection {id: $collection})-[skipped:SKIPPED]->(page)
WHERE page.key STARTS WITH $prefix
DELETE skipped
WITH page WHERE NOT EXISTS { (page)--() }
DELETE page
