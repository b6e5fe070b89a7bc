// Take their words from the pages with $keys in the collection $collection, and delete those that nothing else refers to.
// A relationship without a `count` is the user's own.
UNWIND $keys AS key
MATCH (:Page {collectionId: $collection, key: key})-[contains:CONTAINS]->(word)
WHERE contains.count IS NOT NULL AND word.stem IS NOT NULL
DELETE contains
WITH DISTINCT word
WHERE NOT EXISTS { (word)--() }
DELETE word
