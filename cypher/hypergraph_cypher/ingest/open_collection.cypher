// Create the collection $name if it is new, and make it the latest. $source is what it was first made from.
MERGE (collection:Collection {key: $name})
ON CREATE SET collection.name = $name, collection.source = $source, collection.created = datetime()
SET collection.updated = datetime()
