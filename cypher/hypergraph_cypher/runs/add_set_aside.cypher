// Record that the run $run did not cluster $rows (key, url, reason).
MATCH (collection:Collection)-[:HAS_RUN]->(run:Run {key: $run})
UNWIND $rows AS row
MATCH (page:Page {collectionId: collection.id, key: row.key})
CREATE (page)-[:SET_ASIDE {url: row.url, reason: row.reason}]->(run)
