// Hide the run $run, with its topics and nuggets, while its pages are added. Each keeps its label in `draftOf`.
MATCH (collection:Collection)-[tie:HAS_RUN]->(run:Run {key: $run})
DELETE tie
WITH collection, run
MATCH (run)-[:HAS_CLUSTER|HAS_SUBTOPIC|HAS_NUGGET*0..]->(part)
SET part.draftOf = labels(part)[0], part.draftIn = collection.id
REMOVE part:Run:Cluster:Subtopic:Nugget
SET part:HypergraphDraft
