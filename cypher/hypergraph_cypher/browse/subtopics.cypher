// The subtopics of one cluster or subtopic
// $cluster = 1: its number, a path such as "3.2", or its label in any letter case
// $collection = null: by default any
// $run = null: by default the latest
// @phrase subtopics of $cluster
// @action Cluster|Subtopic: Show subtopics
MATCH (collection:Collection)-[:HAS_RUN]->(run:Run)
WHERE collection.name = coalesce($collection, collection.name) AND run.id = coalesce(toInteger($run), run.id)
WITH collection, run ORDER BY run.drillDown IS NULL DESC, run.id DESC LIMIT 1
MATCH (run)-[:HAS_CLUSTER]->()-[:HAS_SUBTOPIC*0..]->(cluster:Cluster|Subtopic)
WHERE toLower(trim(toString($cluster))) IN [cluster.path, toLower(cluster.label)]
WITH cluster ORDER BY cluster:Subtopic, cluster.size DESC LIMIT 1
MATCH path = (cluster)-[:HAS_SUBTOPIC]->(child:Subtopic)
RETURN child.path AS topic, child.label AS label, child.size AS size, child.keywords AS keywords, path
ORDER BY child.number
