// One cluster's pages, the best fit first
// $cluster = 1: its number or its label
// $collection = null: by default any
// $run = null: by default the latest
// $limit = 25: the most rows
// @phrase pages of $cluster
// @action Cluster: Show best pages
MATCH (collection:Collection)-[:HAS_RUN]->(run:Run)
WHERE collection.name = coalesce($collection, collection.name) AND run.id = coalesce(toInteger($run), run.id)
WITH collection, run ORDER BY run.drillDown IS NULL DESC, run.id DESC LIMIT 1
MATCH (run)-[:HAS_CLUSTER]->(cluster:Cluster)
WHERE toString($cluster) IN [toString(cluster.number), cluster.label]
MATCH path = (cluster)<-[fit:IN_CLUSTER]-(:Page)
RETURN fit.similarity AS similarity, fit.title AS title, fit.url AS url, fit.poorFit AS poorFit, path
ORDER BY similarity DESC, url LIMIT toInteger($limit)
