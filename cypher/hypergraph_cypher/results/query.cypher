// The query of the search that made the collection $name, or null.
OPTIONAL MATCH (collection:Collection {key: $name})
RETURN collection.query AS query
