// Remove the links of the pages with $keys in the collection $collection, and the targets that nothing else refers to.
// A relationship without a `count` is the user's own.
UNWIND $keys AS key
MATCH (:Page {collectionId: $collection, key: key})-[link:LINKS_TO]->(target)
WHERE link.count IS NOT NULL AND target.collectionId = $collection
DELETE link
WITH DISTINCT target
WHERE NOT EXISTS { (target)--() }
DELETE target
