// Count the members of each topic of the run $run.
MATCH (:Run {key: $run})-[:HAS_CLUSTER]->()-[:HAS_SUBTOPIC*0..]->(topic)
SET topic.size = COUNT { (topic)<-[:IN_CLUSTER|IN_SUBTOPIC]-() }
