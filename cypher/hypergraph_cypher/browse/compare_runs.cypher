// Two runs compared: how many pages each earlier cluster shares with each later one
// $collection = null: by default any
// $run = null: by default the latest
// $earlier = null: the other run, by default the one before it in the same collection
MATCH (collection:Collection)-[:HAS_RUN]->(run:Run)
WHERE collection.name = coalesce($collection, collection.name) AND run.id = coalesce(toInteger($run), run.id)
WITH collection, run ORDER BY run.drillDown IS NULL DESC, run.id DESC LIMIT 1
MATCH (owner:Collection)-[:HAS_RUN]->(earlier:Run)
WHERE earlier.id = toInteger($earlier) OR ($earlier IS NULL AND owner = collection AND earlier.id < run.id)
WITH collection, run, earlier ORDER BY earlier.drillDown IS NULL DESC, earlier.id DESC LIMIT 1
MATCH (earlier)-[:HAS_CLUSTER]->(before:Cluster)<-[:IN_CLUSTER]-(page:Page)
MATCH (:Page {collectionId: collection.id, key: page.key})-[:IN_CLUSTER]->(after:Cluster {run: run.id})
RETURN before.number AS beforeNumber, before.label AS beforeLabel, after.number AS afterNumber,
       after.label AS afterLabel, count(*) AS pages
ORDER BY beforeNumber, pages DESC, afterNumber
