// The papers of the collection $collection, each with the records that it was made from.
MATCH (:Collection {id: $collection})<-[:IN_COLLECTION]-(page:Page)
WHERE page.sources IS NOT NULL
RETURN page.key AS key, page.url AS url, page.sources AS sources
ORDER BY key
