// Add a cluster with the `properties` of each of $rows to the run $run. Returns the path and element id of each.
MATCH (run:Run {key: $run})
UNWIND $rows AS row
CREATE (run)-[:HAS_CLUSTER]->(cluster:Cluster {run: $run})
SET cluster += row.properties
RETURN collect([cluster.path, elementId(cluster)]) AS nodes
