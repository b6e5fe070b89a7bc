// Put pages into the collection $name. Each of $rows has a key, which may be an alias, and what its source said of it.
// $visit marks the crawl or import that saw them.
MATCH (collection:Collection {key: $name})
UNWIND $rows AS row
OPTIONAL MATCH (:Alias {key: row.key})-[:ALIAS_OF]->(target:Page)
MATCH (page:Page {key: coalesce(target.key, row.key)})
WHERE page.digest IS NOT NULL
MERGE (page)-[member:IN_COLLECTION]->(collection)
SET member.label = coalesce(row.label, member.label), member.rank = coalesce(row.rank, member.rank),
    member.visit = $visit, member.folder = $folder
SET page.status = CASE WHEN row.rank IS NOT NULL AND NOT row.fetched THEN page.status END  // a search hit proves nothing
FOREACH (_ IN CASE WHEN target IS NULL AND row.fetched THEN [1] END |
  SET page.etag = row.etag, page.modified = row.modified)
WITH page, collection
MATCH (page)<-[skipped:SKIPPED]-(collection)
DELETE skipped
