// The clusters of the run $run, each with its members and nuggets as they were found.
MATCH (:Run {key: $run})-[:HAS_CLUSTER]->(cluster:Cluster)
RETURN cluster.number AS number, cluster.label AS label,
       [(cluster)<-[fit:IN_CLUSTER]-() |
         fit {.url, .title, .rank, .similarity, poor_fit: fit.poorFit, duplicate_of: fit.duplicateOf}] AS members,
       COLLECT { MATCH (cluster)-[:HAS_NUGGET]->(nugget) RETURN nugget {.kind, .text, .url} AS found ORDER BY nugget.rank } AS nuggets
ORDER BY number
