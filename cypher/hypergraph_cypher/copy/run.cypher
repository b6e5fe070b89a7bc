// The clusters of the run $run, with all that is stored of their members and nuggets.
MATCH (:Run {key: $run})-[:HAS_CLUSTER]->(cluster)
RETURN cluster.label AS label,
       [(cluster)<-[fit:IN_CLUSTER]-(page) | fit {.*, key: page.key}] AS members,
       COLLECT {
         MATCH (cluster)-[:HAS_NUGGET]->(nugget)-[:REFERS_TO]->(thing)
         RETURN nugget {.kind, .text, .url, .score, key: coalesce(thing.stem, thing.key)} AS copy ORDER BY nugget.rank
       } AS nuggets
ORDER BY cluster.number
