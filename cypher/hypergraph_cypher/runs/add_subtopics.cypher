// Add a subtopic with the `properties` of each of $rows beneath its `parent`. Returns the path and element id of each.
UNWIND $rows AS row
MATCH (parent) WHERE elementId(parent) = row.parent
CREATE (parent)-[:HAS_SUBTOPIC]->(subtopic:Subtopic {run: $run})
SET subtopic += row.properties
RETURN collect([subtopic.path, elementId(subtopic)]) AS nodes
