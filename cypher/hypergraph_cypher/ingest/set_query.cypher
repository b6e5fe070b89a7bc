// Record that the collection $name now holds the results of $query.
MATCH (collection:Collection {key: $name})
SET collection.query = $query
