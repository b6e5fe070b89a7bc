// Add $clusters (label, size, nuggets) to the run $run, numbered from 1.
// A nugget keeps its own text and URL, so that the run still shows what it found after its pages change.
MATCH (run:Run {key: $run})
UNWIND range(0, size($clusters) - 1) AS i
WITH run, i, $clusters[i] AS row
CREATE (run)-[:HAS_CLUSTER]->(cluster:Cluster {
  run: $run, number: i + 1, label: row.label, size: row.size,
  keywords: [nugget IN row.nuggets WHERE nugget.kind = 'keyword' | nugget.text]})
WITH cluster, row
UNWIND row.nuggets AS found
CREATE (cluster)-[:HAS_NUGGET]->(nugget:Nugget {
  kind: found.kind, rank: found.rank, score: found.score, text: found.text, url: found.url})
WITH nugget, found
CALL (nugget, found) {
  WITH nugget, found WHERE found.kind = 'keyword'
  MERGE (word:Word {key: found.key})
  ON CREATE SET word.text = found.text, word.stem = split(found.key, ' ')[1]
  CREATE (nugget)-[:REFERS_TO]->(word)
}
MATCH (page:Page {key: found.key})
WHERE found.kind <> 'keyword'
CREATE (nugget)-[:REFERS_TO]->(page)
