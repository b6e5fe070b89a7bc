// The pages of the collection $name with their validators, and whether an unfinished crawl has had each.
MATCH (collection:Collection {key: $name})<-[member:IN_COLLECTION]-(page:Page)
WHERE page.digest IS NOT NULL
RETURN page.key AS key, page.url AS url, page.etag AS etag, page.modified AS modified,
       coalesce(member.visit = collection.crawl, false) AS current
ORDER BY key
