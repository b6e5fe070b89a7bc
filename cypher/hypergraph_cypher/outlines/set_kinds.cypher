// Give each of $rows (key, kind) in the collection $collection its kind. Content, which is the usual one, is not stored.
UNWIND $rows AS row
MATCH (page:Page {collectionId: $collection, key: row.key})
SET page.kind = nullIf(row.kind, 'content')
