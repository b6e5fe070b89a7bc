// Add a run with $properties to the collection $name, which becomes the latest. Returns the run's id.
MATCH (collection:Collection {key: $name}), (format:HypergraphFormat)
SET format.lastRun = format.lastRun + 1
WITH collection, format.lastRun AS id
CREATE (collection)-[:HAS_RUN]->(run:Run {key: id, id: id, name: $name + ' #' + id, created: datetime()})
SET run += $properties, collection.updated = datetime()
RETURN id
