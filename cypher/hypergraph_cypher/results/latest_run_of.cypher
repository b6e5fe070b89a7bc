// The id of the latest run that has the page $key, or null.
OPTIONAL MATCH (:Page {key: $key})-[:IN_CLUSTER|SET_ASIDE]->(place:Cluster|Run)
RETURN max(coalesce(place.run, place.id)) AS id
