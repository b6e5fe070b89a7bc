// The ties from each cluster of a run to each other, menus apart. One page with many links, such as an index, counts little
// $collection = null: by default any
// $run = null: by default the latest
// $limit = 25: the most rows
MATCH (collection:Collection)-[:HAS_RUN]->(run:Run)
WHERE collection.name = coalesce($collection, collection.name) AND run.id = coalesce(toInteger($run), run.id)
WITH collection, run ORDER BY run.drillDown IS NULL DESC, run.id DESC LIMIT 1
MATCH (run)-[:HAS_CLUSTER]->(from:Cluster)<-[:IN_CLUSTER]-(page:Page)-[:LINKS_TO {inContent: true}]->(target:Page)
WITH run, target, collect([from, page]) AS sources
MATCH (target)-[:IN_CLUSTER]->(to:Cluster {run: run.id})
UNWIND sources AS source
WITH source[0] AS from, to, count(*) AS links, count(DISTINCT source[1]) AS fromPages, count(DISTINCT target) AS toPages
WHERE from <> to
RETURN from.number AS fromNumber, from.label AS fromLabel, to.number AS toNumber, to.label AS toLabel, links,
       fromPages, toPages
ORDER BY CASE WHEN fromPages < toPages THEN fromPages ELSE toPages END DESC, links DESC, fromNumber, toNumber
LIMIT toInteger($limit)
