// How the page $key fits in the run $run and its subtopics, or why it was set aside, with the clusters' labels in order.
MATCH (collection:Collection)-[:HAS_RUN]->(run:Run {key: $run})
OPTIONAL MATCH (page:Page {collectionId: collection.id, key: $key})
OPTIONAL MATCH (page)-[fit:IN_CLUSTER]->(cluster:Cluster {run: $run})
OPTIONAL MATCH (page)-[aside:SET_ASIDE]->(run)
RETURN cluster.number AS number, fit {.*, key: $key} AS member, aside.reason AS reason,
       COLLECT { MATCH (run)-[:HAS_CLUSTER]->(each) RETURN each.label ORDER BY each.number } AS labels,
       COLLECT {
         MATCH (page)-[within:IN_SUBTOPIC]->(subtopic:Subtopic {run: $run})
         RETURN subtopic {.path, .label, similarity: within.similarity} AS found ORDER BY found.path
       } AS subtopics
