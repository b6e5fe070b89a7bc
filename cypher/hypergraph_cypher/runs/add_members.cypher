// Put pages of the collection $collection into the topics of a run. Each of $rows is a cluster's path and a member, which
// has a page's key, its subtopics as [path, similarity, poor fit], and the properties of IN_CLUSTER.
// $nodes has element ids by path.
UNWIND $rows AS row
WITH $nodes[row[0]] AS node, row[1] AS member
MATCH (cluster) WHERE elementId(cluster) = node
MATCH (page:Page {collectionId: $collection, key: member.key})
CREATE (page)-[fit:IN_CLUSTER]->(cluster)
SET fit = member {.*, key: null, subtopics: null}
WITH page, member
UNWIND member.subtopics AS within
MATCH (subtopic) WHERE elementId(subtopic) = $nodes[within[0]]
CREATE (page)-[:IN_SUBTOPIC {similarity: within[1], poorFit: within[2]}]->(subtopic)
