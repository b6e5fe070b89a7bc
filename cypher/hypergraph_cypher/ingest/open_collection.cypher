// Create the collection $name if it is new, and make it the latest. $source is what it was first made from.
// $query is that of the search which fills it. Once anything else adds pages, it is no longer a search's to replace.
MERGE (collection:Collection {key: $name})
ON CREATE SET collection.name = $name, collection.source = $source, collection.created = datetime(), collection.query = $query
SET collection.updated = datetime(), collection.query = CASE WHEN $query IS NOT NULL THEN collection.query END
