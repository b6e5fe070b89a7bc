// Hide the collection $name, with its runs, clusters and nuggets, by taking their labels. A sweep removes them later.
MATCH (collection:Collection {key: $name})
CALL (collection) {
  MATCH (collection)-[:HAS_RUN]->(:Run)-[:HAS_CLUSTER|HAS_NUGGET*0..2]->(part:Run|Cluster|Nugget)
  REMOVE part:Run:Cluster:Nugget
  SET part:HypergraphDiscarded
}
REMOVE collection:Collection
SET collection:HypergraphDiscarded, collection.collection = true
