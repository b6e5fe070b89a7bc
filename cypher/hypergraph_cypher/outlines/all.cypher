// The pages of the collection $collection that have an outline, from which their own text is derived.
MATCH (:Collection {id: $collection})<-[:IN_COLLECTION]-(page:Page)
WHERE page.outline IS NOT NULL
RETURN page.key AS key, coalesce(page.givenTitle, page.title) AS title, coalesce(page.description, '') AS description,
       coalesce(page.kind, 'content') AS kind, page.outline AS outline, page.theme AS theme,
       coalesce(page.date, '') AS date, coalesce(page.givenDate, '') AS givenDate, coalesce(page.listedDate, '') AS listedDate,
       page.ownDigest AS ownDigest, page.wordsPending IS NOT NULL AS wordsPending
ORDER BY key
