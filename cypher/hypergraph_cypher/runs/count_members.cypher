// Count the members of each cluster of the run $run again.
MATCH (:Run {key: $run})-[:HAS_CLUSTER]->(cluster:Cluster)
SET cluster.size = COUNT { (cluster)<-[:IN_CLUSTER]-() }
