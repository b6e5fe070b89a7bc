// What waits to be swept away: the name and id of each collection, and a row of nulls for anything else.
MATCH (part:HypergraphDiscarded)
RETURN DISTINCT CASE WHEN part.collection THEN part.name END AS name, CASE WHEN part.collection THEN part.id END AS id
