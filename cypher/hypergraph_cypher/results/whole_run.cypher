// What is needed to copy the run $run: its properties but for `details`, and its clusters with their members and nuggets.
MATCH (run:Run {key: $run})
RETURN run {.method, .k, .weights, .seed, .notes, .drillDown} AS properties,
       COLLECT {
         MATCH (run)-[:HAS_CLUSTER]->(cluster)
         RETURN cluster {
           .label,
           members: [(cluster)<-[fit:IN_CLUSTER]-(page) | fit {.*, key: page.key}],
           nuggets: COLLECT {
             MATCH (cluster)-[:HAS_NUGGET]->(nugget)-[:REFERS_TO]->(thing)
             RETURN nugget {.kind, .text, .url, .score, key: coalesce(thing.stem, thing.key)} AS copy ORDER BY nugget.rank
           }
         } AS copy ORDER BY cluster.number
       } AS clusters
