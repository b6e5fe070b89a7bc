// How many links, menus apart, lead from each cluster of a run to each other
// $collection = null: by default any
// $run = null: by default the latest
// $limit = 25: the most rows
MATCH (collection:Collection)-[:HAS_RUN]->(run:Run)
WHERE collection.name = coalesce($collection, collection.name) AND run.id = coalesce(toInteger($run), run.id)
WITH collection, run ORDER BY run.drillDown IS NULL DESC, run.id DESC LIMIT 1
MATCH (run)-[:HAS_CLUSTER]->(from:Cluster)<-[:IN_CLUSTER]-(:Page)-[:LINKS_TO {inContent: true}]->(target:Page)
WITH run, target, collect(from) AS sources
MATCH (target)-[:IN_CLUSTER]->(to:Cluster {run: run.id})
UNWIND sources AS from
WITH from, to, count(*) AS links WHERE from <> to
RETURN from.number AS fromNumber, from.label AS fromLabel, to.number AS toNumber, to.label AS toLabel, links
ORDER BY links DESC, fromNumber, toNumber LIMIT toInteger($limit)
