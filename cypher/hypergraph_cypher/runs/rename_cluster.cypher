// Give the topic at $path in the run $run the user's own $label.
MATCH (:Run {key: $run})-[:HAS_CLUSTER]->()-[:HAS_SUBTOPIC*0..]->(topic)
WHERE topic.path = $path
SET topic.label = $label, topic.renamed = true
