// A sample of the content that the collection $collection has under any of $keys.
// A page has a `digest` if its content is stored.
UNWIND $keys AS key
MATCH (page:Page {collectionId: $collection, key: key})
WHERE page.digest IS NOT NULL
RETURN key, page.url AS url, coalesce(page.givenTitle, page.title) AS title, page.digest AS digest,
       page.textDigest AS text_digest, size(page.text) AS characters,
       left(page.text, 200) + right(page.text, 200) AS sample
