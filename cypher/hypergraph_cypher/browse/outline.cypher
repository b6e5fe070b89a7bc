// The tree of a run's topics, each with the page to start from
// $collection = null: by default any
// $run = null: by default the latest
// $levels = 2: how many to show
// @phrase outline of $collection
MATCH (collection:Collection)-[:HAS_RUN]->(run:Run)
WHERE collection.name = coalesce($collection, collection.name) AND run.id = coalesce(toInteger($run), run.id)
WITH collection, run ORDER BY run.drillDown IS NULL DESC, run.id DESC LIMIT 1
MATCH path = (run)-[:HAS_CLUSTER]->()-[:HAS_SUBTOPIC*0..]->(topic)-[start:STARTS_AT]->()
WHERE length(path) - 1 <= toInteger($levels)
RETURN topic.path AS topic, topic.label AS label, topic.size AS size, start.title AS start, start.url AS url,
       start.reason AS reason, path
ORDER BY [number IN split(topic, '.') | toInteger(number)]
