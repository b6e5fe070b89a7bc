// Record that a run did not cluster $rows (key, url, reason) of the collection $collection.
// $nodes has the run's element id under `run`.
MATCH (run) WHERE elementId(run) = $nodes.run
UNWIND $rows AS row
MATCH (page:Page {collectionId: $collection, key: row.key})
CREATE (page)-[:SET_ASIDE {url: row.url, reason: row.reason}]->(run)
