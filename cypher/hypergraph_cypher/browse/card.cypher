// One cluster's card: its six kinds of nugget
// $cluster = 1: its number, a path such as "3.2", or its label in any letter case
// $collection = null: by default any
// $run = null: by default the latest
// @phrase nuggets of $cluster
// @action Cluster|Subtopic: Show nuggets
MATCH (collection:Collection)-[:HAS_RUN]->(run:Run)
WHERE collection.name = coalesce($collection, collection.name) AND run.id = coalesce(toInteger($run), run.id)
WITH collection, run ORDER BY run.drillDown IS NULL DESC, run.id DESC LIMIT 1
MATCH (run)-[:HAS_CLUSTER]->()-[:HAS_SUBTOPIC*0..]->(cluster:Cluster|Subtopic)
WHERE toLower(trim(toString($cluster))) IN [cluster.path, toLower(cluster.label)]
WITH cluster ORDER BY cluster:Subtopic, cluster.size DESC LIMIT 1
MATCH path = (cluster)-[:HAS_NUGGET]->(nugget:Nugget)-[:REFERS_TO]->()
RETURN nugget.kind AS kind, nugget.rank AS rank, nugget.text AS text, nugget.url AS url, nugget.score AS score, path
ORDER BY kind DESC, rank
