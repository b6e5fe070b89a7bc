// Give words to the pages with $keys in the collection $collection. Word i is $texts[i] with $stems[i], and its uses are
// those from $starts[i] up to $starts[i + 1] in $pages, which are positions in $keys, and $counts.
// Writing all of a word's relationships together costs the server a third of what it does page by page.
CALL () {
  UNWIND $keys AS key
  MATCH (page:Page {collectionId: $collection, key: key})
  RETURN collect(page) AS pages
}
UNWIND range(0, size($texts) - 1) AS i
MERGE (word:Word {text: $texts[i], stem: $stems[i], collectionId: $collection})
WITH pages, word, i
UNWIND range($starts[i], $starts[i + 1] - 1) AS use
WITH word, pages[$pages[use]] AS page, $counts[use] AS count
CREATE (page)-[:CONTAINS {count: count}]->(word)
