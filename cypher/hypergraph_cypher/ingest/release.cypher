// Cut up to $limit ties between discarded nodes and pages or words. Returns the keys of the pages.
MATCH (:HypergraphDiscarded)-[tie:IN_COLLECTION|IN_CLUSTER|REFERS_TO|SET_ASIDE|SKIPPED]-(other:Page|Word)
WHERE other.key IS NOT NULL
WITH tie, other LIMIT $limit
DELETE tie
WITH DISTINCT other, other.key AS key
FOREACH (_ IN CASE WHEN other:Word AND NOT EXISTS { (other)--() } THEN [1] END | DELETE other)
RETURN key
