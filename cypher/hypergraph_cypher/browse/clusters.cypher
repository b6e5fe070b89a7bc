// The clusters of a run, with their sizes and keywords
// $collection = null: by default any
// $run = null: by default the latest
// @phrase clusters of $collection
MATCH (collection:Collection)-[:HAS_RUN]->(run:Run)
WHERE collection.name = coalesce($collection, collection.name) AND run.id = coalesce(toInteger($run), run.id)
WITH collection, run ORDER BY run.drillDown IS NULL DESC, run.id DESC LIMIT 1
MATCH path = (run)-[:HAS_CLUSTER]->(cluster:Cluster)
RETURN cluster.number AS number, cluster.label AS label, cluster.size AS size, cluster.keywords AS keywords, path
ORDER BY number
