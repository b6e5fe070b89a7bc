// The pages of the collection $name.
// A page has a `digest` if its content is stored.
MATCH (:Collection {key: $name})<-[member:IN_COLLECTION]-(page:Page)
WHERE page.digest IS NOT NULL
RETURN page.key AS key, page.url AS url, page.title AS title, toString(member.label) AS label, member.rank AS rank,
       page.language AS language, coalesce(page.kind, 'content') AS kind, page.textDigest AS text_digest,
       CASE WHEN page.sources IS NOT NULL OR page.type IS NOT NULL AND coalesce(page.doi, page.venue) IS NOT NULL THEN 'papers'
            WHEN page.path IS NOT NULL THEN 'notes' ELSE 'site' END AS material,
       page.date AS date, coalesce(page.authors, []) AS authors, page.path AS path, page.type AS type,
       page.times_cited AS times_cited
ORDER BY key
