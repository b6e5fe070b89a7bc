// Put $members into cluster $number of the run $run. Each has a page's key, and the relationship's properties.
MATCH (collection:Collection)-[:HAS_RUN]->(:Run {key: $run})-[:HAS_CLUSTER]->(cluster:Cluster {number: $number})
UNWIND $members AS member
MATCH (page:Page {collectionId: collection.id, key: member.key})
CREATE (page)-[fit:IN_CLUSTER]->(cluster)
SET fit = member {.*, key: null}
