// One cluster's card: its six kinds of nugget
// $cluster = 1: its number or its label
// $collection = null: by default any
// $run = null: by default the latest
// @phrase nuggets of $cluster
// @action Cluster: Show nuggets
MATCH (collection:Collection)-[:HAS_RUN]->(run:Run)
WHERE collection.name = coalesce($collection, collection.name) AND run.id = coalesce(toInteger($run), run.id)
WITH collection, run ORDER BY run.drillDown IS NULL DESC, run.id DESC LIMIT 1
MATCH (run)-[:HAS_CLUSTER]->(cluster:Cluster)
WHERE toString($cluster) IN [toString(cluster.number), cluster.label]
MATCH path = (cluster)-[:HAS_NUGGET]->(nugget:Nugget)-[:REFERS_TO]->()
RETURN nugget.kind AS kind, nugget.rank AS rank, nugget.text AS text, nugget.url AS url, nugget.score AS score, path
ORDER BY kind DESC, rank
