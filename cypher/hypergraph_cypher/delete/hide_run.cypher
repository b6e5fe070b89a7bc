// Hide the run $run, with its topics and nuggets, by taking their labels. A sweep removes them later.
CALL () {
  MATCH (report:HypergraphReport {run: $run})
  DELETE report
}
MATCH (:Run {key: $run})-[:HAS_CLUSTER|HAS_SUBTOPIC|HAS_NUGGET*0..]->(part:Run|Cluster|Subtopic|Nugget)
REMOVE part:Run:Cluster:Subtopic:Nugget
SET part:HypergraphDiscarded
WITH part
MATCH (part)<-[tie:HAS_RUN]-()
DELETE tie
