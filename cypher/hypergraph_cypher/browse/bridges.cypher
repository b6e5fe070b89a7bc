// Bridge pages: those whose content links reach the most other clusters
// $collection = null: by default any
// $run = null: by default the latest
// $limit = 25: the most rows
// @phrase bridges of $collection
MATCH (collection:Collection)-[:HAS_RUN]->(run:Run)
WHERE collection.name = coalesce($collection, collection.name) AND run.id = coalesce(toInteger($run), run.id)
WITH collection, run ORDER BY run.drillDown IS NULL DESC, run.id DESC LIMIT 1
MATCH (run)-[:HAS_CLUSTER]->(own:Cluster)<-[:IN_CLUSTER]-(page:Page)-[:LINKS_TO {inContent: true}]->(target:Page)
WITH run, target, collect([page, own]) AS sources
MATCH (target)-[:IN_CLUSTER]->(other:Cluster {run: run.id})
UNWIND sources AS source
WITH source[0] AS page, source[1] AS own, other WHERE other <> own
WITH page, own, count(DISTINCT other) AS clusters, count(*) AS links
ORDER BY clusters DESC, links DESC, page.url LIMIT toInteger($limit)
MATCH path = (page)-[:IN_CLUSTER]->(own)
RETURN clusters, links, own.label AS cluster, page.title AS title, page.url AS url, path
ORDER BY clusters DESC, links DESC, url
