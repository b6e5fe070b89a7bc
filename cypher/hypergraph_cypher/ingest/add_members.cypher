// Make pages members of the collection $collection. Each of $rows has a key, which may be an alias, and what its source
// said of it. $visit names the command that saw them, and $extractor is the one that it used.
// A page has a `digest` if its content is stored.
MATCH (collection:Collection {id: $collection})
UNWIND $rows AS row
OPTIONAL MATCH (:Alias {collectionId: $collection, key: row.key})-[:ALIAS_OF]->(target:Page)
MATCH (page:Page {collectionId: $collection, key: coalesce(target.key, row.key)})
WHERE page.digest IS NOT NULL
MERGE (page)-[member:IN_COLLECTION]->(collection)
SET member.label = coalesce(row.label, member.label), member.rank = coalesce(row.rank, member.rank),
    member.visit = $visit, member.folder = row.folder, page.status = null,
    page.fetched = coalesce(row.fetched, toString(date()))
FOREACH (_ IN CASE WHEN target IS NULL AND row.parsed THEN [1] END |
  SET page.etag = row.etag, page.modified = row.modified, page.captured = row.captured, page.extractor = $extractor)
WITH page, collection
MATCH (page)<-[skipped:SKIPPED]-(collection)
DELETE skipped
