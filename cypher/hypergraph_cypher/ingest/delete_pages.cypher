// Take the pages with $keys out of the collection $collection. One that a link or a run refers to stays, without content.
// A page has a `digest` if its content is stored.
UNWIND $keys AS key
MATCH (page:Page {collectionId: $collection, key: key})
WITH page, page.digest IS NOT NULL AS hadContent
CALL (page) {
  MATCH (page)-[tie:IN_COLLECTION|SKIPPED]-(:Collection {id: $collection})
  DELETE tie
}
SET page += $noContent  // a null for each property that comes with content
WITH page, hadContent
CALL (page) {
  WITH page WHERE NOT EXISTS { (page)--() }
  DELETE page
}
RETURN count(CASE WHEN hadContent THEN 1 END) AS removed
