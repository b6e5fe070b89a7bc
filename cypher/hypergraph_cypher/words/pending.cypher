// The keys of the pages of the collection $collection whose words are yet to be written.
MATCH (:Collection {id: $collection})<-[:IN_COLLECTION]-(page:Page {wordsPending: true})
RETURN page.key AS key
ORDER BY key
