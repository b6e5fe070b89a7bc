// Take the pages with $keys out of the collection $collection. One that a link or a run refers to stays, without content.
UNWIND $keys AS key
MATCH (page:Page {collectionId: $collection, key: key})
WITH page, page.digest IS NOT NULL AS hadContent
CALL (page) {
  MATCH (page)-[tie:IN_COLLECTION|SKIPPED]-(:Collection {id: $collection})
  DELETE tie
}
REMOVE page.text, page.description, page.keywords, page.language, page.noindex, page.canonical, page.canonicalKey,
       page.digest, page.textDigest, page.etag, page.modified, page.extractor, page.wordsPending
WITH page, hadContent
CALL (page) {
  WITH page WHERE NOT EXISTS { (page)--() }
  DELETE page
}
RETURN count(CASE WHEN hadContent THEN 1 END) AS removed
