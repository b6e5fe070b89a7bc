// The pruned word dictionary of the pages with $keys in $collection: the stems that two of them or more contain, but for $ignored.
// An entry is [stem, forms], a form is [text, pages, counts], and a page is its position in $keys.
// Entries come in a few large rows, since the driver's cost is by the row.
UNWIND range(0, size($keys) - 1) AS i
MATCH (:Page {collectionId: $collection, key: $keys[i]})-[contains:CONTAINS]->(word)
WITH i, word, contains.count AS count WHERE count IS NOT NULL
WITH word, collect(i) AS pages, collect(count) AS counts
WITH word.stem AS stem, collect([word.text, pages, counts]) AS forms,
     min(pages[0]) AS first, max(pages[0]) AS last, max(size(pages)) AS most
WHERE (most > 1 OR first <> last OR size($keys) = 1) AND NOT stem IN $ignored
RETURN most % 64 AS part, collect([stem, forms]) AS entries
