// Add a run with $properties to the collection $name, which becomes the latest. Returns the run's id.
MATCH (collection:Collection {key: $name})
CALL () {
  MATCH (run:Run)
  RETURN coalesce(max(run.key), 0) + 1 AS id
}
CREATE (collection)-[:HAS_RUN]->(run:Run {key: id, id: id, name: $name + ' #' + id, created: datetime()})
SET run += $properties, collection.updated = datetime()
RETURN id
