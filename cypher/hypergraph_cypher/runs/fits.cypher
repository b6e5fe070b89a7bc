// How each page of the run $run fits. They come in one record, as the driver's cost is by the record.
MATCH (:Run {key: $run})-[:HAS_CLUSTER]->(cluster:Cluster)<-[fit:IN_CLUSTER]-(page:Page)
RETURN collect([page.key, fit.url, fit.title, fit.digest, cluster.number, fit.runnerUp, fit.byWords, fit.byLinks,
                fit.disagreement, coalesce(fit.assigned, false)]) AS fits
