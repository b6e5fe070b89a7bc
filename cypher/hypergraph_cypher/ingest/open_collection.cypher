// Create the collection $name if it is new, and make it the latest. $source is what it was first made from.
// $query is that of the search which fills it, or null.
MERGE (collection:Collection {key: $name})
ON CREATE SET collection.name = $name, collection.source = $source, collection.created = datetime()
SET collection.updated = datetime(), collection.query = coalesce($query, collection.query)
