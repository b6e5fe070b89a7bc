// The path and the label of each topic of the run $run.
MATCH (:Run {key: $run})-[:HAS_CLUSTER]->()-[:HAS_SUBTOPIC*0..]->(topic:Cluster|Subtopic)
RETURN collect([topic.path, topic.label]) AS labels
