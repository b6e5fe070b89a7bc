// The words of the pages with $keys in the collection $collection, each with the pages that contain it and how often.
// A page is known by its row, which is its position in $keys.
UNWIND range(0, size($keys) - 1) AS row
MATCH (:Page {collectionId: $collection, key: $keys[row]})-[contains:CONTAINS]->(word)
WITH row, word, contains.count AS count
WHERE count IS NOT NULL  // a relationship that a user added has no count
WITH word, collect(row) AS rows, collect(count) AS counts
// The driver's cost is by the record, so the words come in a few large parts. Any grouping would do.
WITH size(rows) % 16 AS part, collect([word.text, word.stem, rows, counts]) AS words
RETURN words
