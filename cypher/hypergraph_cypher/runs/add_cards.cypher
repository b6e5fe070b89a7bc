// Give the topic whose element id is the `node` of each of $cards its `start` and its `nuggets`.
// Each keeps its own text and URL, so that the run $run still shows what it found after its pages change.
MATCH (collection:Collection)-[:HAS_RUN]->(:Run {key: $run})
UNWIND $cards AS card
MATCH (topic) WHERE elementId(topic) = card.node
WITH collection.id AS owner, topic, card
CALL (owner, topic, card) {
  MATCH (page:Page {collectionId: owner, key: card.start.key})
  CREATE (topic)-[:STARTS_AT {url: card.start.url, title: card.start.title, reason: card.start.reason}]->(page)
}
UNWIND card.nuggets AS found
CREATE (topic)-[:HAS_NUGGET]->(nugget:Nugget {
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
