// Add $rows (key, url, title) to the collection $name, as pages without text.
MATCH (collection:Collection {key: $name})
UNWIND $rows AS row
CREATE (:Page {collectionId: collection.id, key: row.key, url: row.url, title: row.title})-[:IN_COLLECTION]->(collection)
