// For each cluster of the run $run, its pages as [key, url, runnerUp, byWords, byLinks, disagreement].
MATCH (:Run {key: $run})-[:HAS_CLUSTER]->(cluster:Cluster)<-[fit:IN_CLUSTER]-(page:Page)
RETURN cluster.number AS number,
       collect([page.key, fit.url, fit.runnerUp, fit.byWords, fit.byLinks, fit.disagreement]) AS fits
