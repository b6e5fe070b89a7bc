// Record that every page of the collection $name has its words.
MATCH (collection:Collection {key: $name})
REMOVE collection.unfinished
