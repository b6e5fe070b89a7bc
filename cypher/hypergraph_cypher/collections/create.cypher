// Create the collection $name. $source is what it is made from, and $query that of the search which fills it, or null.
MATCH (format:HypergraphFormat)
SET format.lastCollection = format.lastCollection + 1
CREATE (:Collection {id: format.lastCollection, key: $name, name: $name, source: $source, query: $query, inputs: [],
                     created: datetime(), updated: datetime()})
