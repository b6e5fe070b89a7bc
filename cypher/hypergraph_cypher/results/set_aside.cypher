// Record that the run $run did not cluster $rows (key, url, reason).
MATCH (run:Run {key: $run})
UNWIND $rows AS row
MATCH (page:Page {key: row.key})
CREATE (page)-[:SET_ASIDE {url: row.url, reason: row.reason}]->(run)
