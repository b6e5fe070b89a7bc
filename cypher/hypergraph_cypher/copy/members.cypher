// For each cluster of the run $run in order, all that is stored of its members.
MATCH (:Run {key: $run})-[:HAS_CLUSTER]->(cluster)
RETURN [(cluster)<-[fit:IN_CLUSTER]-(page) | fit {.*, key: page.key, subtopics: [
         (page)-[within:IN_SUBTOPIC]->(subtopic {run: $run}) | [subtopic.path, within.similarity, within.poorFit]
       ]}] AS members
ORDER BY cluster.number
