// Make the draft of a run in the collection $collection visible.
MATCH (collection:Collection {id: $collection}), (part:HypergraphDraft {draftIn: $collection})
FOREACH (_ IN CASE part.draftOf WHEN 'Run' THEN [1] END | SET part:Run CREATE (collection)-[:HAS_RUN]->(part))
FOREACH (_ IN CASE part.draftOf WHEN 'Cluster' THEN [1] END | SET part:Cluster)
FOREACH (_ IN CASE part.draftOf WHEN 'Subtopic' THEN [1] END | SET part:Subtopic)
FOREACH (_ IN CASE part.draftOf WHEN 'Nugget' THEN [1] END | SET part:Nugget)
REMOVE part:HypergraphDraft, part.draftOf, part.draftIn
