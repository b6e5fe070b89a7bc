// One cluster's pages, the best fit first
// $cluster = 1: its number, a path such as "3.2", or its label in any letter case
// $collection = null: by default any
// $run = null: by default the latest
// $limit = 25: the most rows
// @phrase pages of $cluster
// @action Cluster|Subtopic: Show best pages
MATCH (collection:Collection)-[:HAS_RUN]->(run:Run)
WHERE collection.name = coalesce($collection, collection.name) AND run.id = coalesce(toInteger($run), run.id)
WITH collection, run ORDER BY run.drillDown IS NULL DESC, run.id DESC LIMIT 1
MATCH (run)-[:HAS_CLUSTER]->()-[:HAS_SUBTOPIC*0..]->(cluster:Cluster|Subtopic)
WHERE toLower(trim(toString($cluster))) IN [cluster.path, toLower(cluster.label)]
WITH cluster ORDER BY cluster:Subtopic, cluster.size DESC LIMIT 1
MATCH path = (cluster)<-[fit:IN_CLUSTER|IN_SUBTOPIC]-(page:Page)
RETURN fit.similarity AS similarity, coalesce(fit.title, page.title) AS title, coalesce(fit.url, page.url) AS url,
       fit.poorFit AS poorFit, path
ORDER BY similarity DESC, url LIMIT toInteger($limit)
