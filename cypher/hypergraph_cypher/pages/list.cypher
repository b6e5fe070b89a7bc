// The pages of the collection $name.
// A page has a `digest` if its content is stored.
MATCH (:Collection {key: $name})<-[member:IN_COLLECTION]-(page:Page)
WHERE page.digest IS NOT NULL
RETURN page.key AS key, page.url AS url, page.title AS title, toString(member.label) AS label, member.rank AS rank,
       page.language AS language, coalesce(page.kind, 'content') AS kind, page.textDigest AS text_digest
ORDER BY key
