// The keys of the pages of the collection $collection.
MATCH (:Collection {id: $collection})<-[:IN_COLLECTION]-(page:Page)
RETURN collect(page.key) AS keys
