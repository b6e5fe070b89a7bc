// Add $clusters (label, size, nuggets) to the run $run, numbered from 1.
// A nugget keeps its own text and URL, so that the run still shows what it found after its pages change.
MATCH (collection:Collection)-[:HAS_RUN]->(run:Run {key: $run})
UNWIND range(0, size($clusters) - 1) AS i
WITH collection.id AS owner, run, i, $clusters[i] AS row
CREATE (run)-[:HAS_CLUSTER]->(cluster:Cluster {
  run: $run, number: i + 1, label: row.label, size: row.size,
  keywords: [nugget IN row.nuggets WHERE nugget.kind = 'keyword' | nugget.text]})
WITH owner, cluster, row
UNWIND row.nuggets AS found
CREATE (cluster)-[:HAS_NUGGET]->(nugget:Nugget {
  kind: found.kind, rank: found.rank, score: found.score, text: found.text, url: found.url})
WITH owner, nugget, found
CALL (owner, nugget, found) {
  WITH nugget, found WHERE found.kind = 'keyword'
  MERGE (word:Word {text: found.text, stem: found.key, collectionId: owner})
  CREATE (nugget)-[:REFERS_TO]->(word)
}
WITH owner, nugget, found WHERE found.kind <> 'keyword'
MERGE (page:Page {collectionId: owner, key: found.key})  // a citation from another collection has no node here yet
ON CREATE SET page.url = found.url, page.title = found.text
CREATE (nugget)-[:REFERS_TO]->(page)
