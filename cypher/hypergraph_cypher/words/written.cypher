// Record that the pages with $keys in the collection $collection have all of their words.
UNWIND $keys AS key
MATCH (page:Page {collectionId: $collection, key: key})
REMOVE page.wordsPending
