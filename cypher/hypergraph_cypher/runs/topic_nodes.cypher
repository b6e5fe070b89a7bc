// The path and element id of each topic of the run $run.
MATCH (:Run {key: $run})-[:HAS_CLUSTER]->()-[:HAS_SUBTOPIC*0..]->(topic)
RETURN [topic.path, elementId(topic)] AS node
