// The path and element id of each topic of the run $run, and of the run itself under `run`.
MATCH (:Run {key: $run})-[:HAS_CLUSTER|HAS_SUBTOPIC*0..]->(topic:Run|Cluster|Subtopic)
RETURN [coalesce(topic.path, 'run'), elementId(topic)] AS node
