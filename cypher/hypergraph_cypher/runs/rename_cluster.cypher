// Give cluster $number of the run $run the label $label.
MATCH (:Run {key: $run})-[:HAS_CLUSTER]->(cluster:Cluster {number: $number})
SET cluster.label = $label
