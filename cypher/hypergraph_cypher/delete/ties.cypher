// Cut up to $limit ties between hidden nodes and pages or words, and delete those that nothing else refers to.
MATCH (:HypergraphDiscarded)-[tie:IN_CLUSTER|IN_SUBTOPIC|STARTS_AT|REFERS_TO|SET_ASIDE]-(other:Page|Word)
WHERE other.collectionId IS NOT NULL
WITH tie, other LIMIT $limit
DELETE tie
WITH DISTINCT other
CALL (other) {
  WITH other WHERE NOT EXISTS { (other)--() }
  DELETE other
}
RETURN count(*) AS done
