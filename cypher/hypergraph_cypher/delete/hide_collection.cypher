// Hide the collection $name, with its runs, topics and nuggets, by taking their labels. A sweep removes them later.
MATCH (collection:Collection {key: $name})
CALL (collection) {
  MATCH (collection)-[:HAS_RUN]->(run:Run), (report:HypergraphReport {run: run.key})
  DELETE report
}
CALL (collection) {
  MATCH (collection)-[:HAS_RUN]->(:Run)-[:HAS_CLUSTER|HAS_SUBTOPIC|HAS_NUGGET*0..]->(part:Run|Cluster|Subtopic|Nugget)
  REMOVE part:Run:Cluster:Subtopic:Nugget
  SET part:HypergraphDiscarded
}
REMOVE collection:Collection
SET collection:HypergraphDiscarded, collection.collection = true
