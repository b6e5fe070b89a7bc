// The word view of the pages with $keys in the collection $collection: the stems that two or more of them contain, but
// for $ignored, each with its forms. A page is known by its row, which is its position in $keys.
UNWIND range(0, size($keys) - 1) AS row
MATCH (:Page {collectionId: $collection, key: $keys[row]})-[contains:CONTAINS]->(word)
WITH row, word, contains.count AS count
WHERE count IS NOT NULL  // a relationship that a user added has no count
WITH word, collect(row) AS rows, collect(count) AS counts
// Two pages have a stem if two have one of its forms, or if two of its forms are in different pages.
WITH word.stem AS stem, collect([word.text, rows, counts]) AS forms,
     max(size(rows)) AS widest, min(rows[0]) <> max(rows[0]) AS formsInDifferentPages
WHERE (widest > 1 OR formsInDifferentPages OR size($keys) = 1) AND NOT stem IN $ignored
// The driver's cost is by the record, so the stems come in a few large parts. Any grouping would do.
RETURN widest % 64 AS part, collect([stem, forms]) AS stems
