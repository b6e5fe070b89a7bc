// The runs of the collection $name that are no drill-downs, the latest first, each with the highest id of its topics.
MATCH (:Collection {key: $name})-[:HAS_RUN]->(run:Run)
WHERE run.drillDown IS NULL
OPTIONAL MATCH (run)-[:HAS_CLUSTER]->()-[:HAS_SUBTOPIC*0..]->(topic)
RETURN run.id AS id, run.details AS details, coalesce(max(topic.id), 0) AS last_topic
ORDER BY id DESC
