// Create or update $pages, a list of property maps, in the collection $collection.
UNWIND $pages AS row
MERGE (page:Page {collectionId: $collection, key: row.key})
SET page += row
