// Hide the run $run, with its clusters and nuggets, by taking their labels. A sweep removes them later.
MATCH (:Run {key: $run})-[:HAS_CLUSTER|HAS_NUGGET*0..2]->(part:Run|Cluster|Nugget)
REMOVE part:Run:Cluster:Nugget
SET part:HypergraphDiscarded
WITH part
MATCH (part)<-[tie:HAS_RUN]-()
DELETE tie
