// The pages of the collection $collection, with where each came from.
// A page has a `digest` if its content is stored.
MATCH (:Collection {id: $collection})<-[member:IN_COLLECTION]-(page:Page)
WHERE page.digest IS NOT NULL
RETURN page.key AS key, page.url AS url, member.folder AS folder, member.visit AS visit,
       page.etag AS etag, page.modified AS modified, coalesce(page.extractor, 'auto') AS extractor,
       page.captured AS captured
ORDER BY key
