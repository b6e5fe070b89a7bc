// Where to start reading: each cluster of a run with its five best-fitting pages
// $collection = null: by default any
// $run = null: by default the latest
// @phrase overview of $collection
MATCH (collection:Collection)-[:HAS_RUN]->(run:Run)
WHERE collection.name = coalesce($collection, collection.name) AND run.id = coalesce(toInteger($run), run.id)
WITH collection, run ORDER BY run.drillDown IS NULL DESC, run.id DESC LIMIT 1
MATCH (run)-[:HAS_CLUSTER]->(cluster:Cluster)
CALL (run, cluster) {
  MATCH path = (run)-[:HAS_CLUSTER]->(cluster)<-[fit:IN_CLUSTER]-(:Page)
  RETURN fit, path ORDER BY fit.similarity DESC, fit.url LIMIT 5
}
RETURN cluster.number AS number, cluster.label AS label, fit.title AS title, fit.url AS url, path
ORDER BY number, fit.similarity DESC
