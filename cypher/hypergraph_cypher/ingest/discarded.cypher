// What waits to be swept away. `name` is set for a collection.
MATCH (part:HypergraphDiscarded)
RETURN DISTINCT CASE WHEN part.collection THEN part.name END AS name
