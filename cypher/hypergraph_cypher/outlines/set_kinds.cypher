// Give each of $rows (key, kind, date) in the collection $collection its kind and its date.
// Content, which is the usual kind, is not stored.
UNWIND $rows AS row
MATCH (page:Page {collectionId: $collection, key: row.key})
SET page.kind = nullIf(row.kind, 'content'), page.date = nullIf(row.date, '')
