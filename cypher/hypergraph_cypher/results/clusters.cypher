// The clusters of the run $run, each with its members and nuggets as they were found.
MATCH (:Run {key: $run})-[:HAS_CLUSTER]->(cluster:Cluster)
RETURN cluster.number AS number, cluster.label AS label,
       [(cluster)<-[fit:IN_CLUSTER]-() | [fit.url, fit.title, fit.rank, fit.similarity, fit.poorFit, fit.duplicateOf]] AS members,
       COLLECT { MATCH (cluster)-[:HAS_NUGGET]->(nugget) RETURN [nugget.kind, nugget.text, nugget.url] ORDER BY nugget.rank } AS nuggets
ORDER BY number
