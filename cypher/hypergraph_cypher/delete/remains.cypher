// Delete the hidden nodes. One that someone else's relationship refers to stays, without our labels.
MATCH (part:HypergraphDiscarded)
CALL (part) {
  MATCH (part)-[tie:HAS_RUN|HAS_CLUSTER|HAS_SUBTOPIC|HAS_NUGGET]-()
  DELETE tie
}
REMOVE part:HypergraphDiscarded
WITH part WHERE NOT EXISTS { (part)--() }
DELETE part
