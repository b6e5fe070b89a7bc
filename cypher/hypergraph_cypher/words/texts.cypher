// What the words of the pages with $keys in the collection $collection are counted from.
UNWIND $keys AS key
MATCH (page:Page {collectionId: $collection, key: key})
RETURN key, page.title AS title, page.text AS text, page.language AS language
