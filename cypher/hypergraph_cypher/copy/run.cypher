// The topics of the run $run at every level, with all that is stored of their starts and nuggets.
MATCH (:Run {key: $run})-[:HAS_CLUSTER]->()-[:HAS_SUBTOPIC*0..]->(topic)
RETURN topic.path AS path, topic.id AS id, topic.label AS label, topic.renamed IS NOT NULL AS renamed,
       head([(topic)-[start:STARTS_AT]->(page) | start {.*, key: page.key}]) AS start,
       COLLECT {
         MATCH (topic)-[:HAS_NUGGET]->(nugget)-[:REFERS_TO]->(thing)
         RETURN nugget {.kind, .text, .url, .score, key: coalesce(thing.stem, thing.key)} AS copy ORDER BY nugget.rank
       } AS nuggets
