// Give pages their links. Each of $rows has a page's key and parallel lists, of which `targets` are positions in $targets.
// $via holds, for each target, the alias that it was reached through, or null.
CALL () {
  UNWIND $targets AS key
  MATCH (target:Page {collectionId: $collection, key: key})
  RETURN collect(target) AS targets
}
UNWIND $rows AS row
MATCH (page:Page {collectionId: $collection, key: row.key})
WITH targets, page, row.targets AS positions, row.counts AS counts, row.content AS content, row.nofollow AS nofollow
UNWIND range(0, size(positions) - 1) AS i
WITH page, targets[positions[i]] AS target, $via[positions[i]] AS via,
     counts[i] AS count, content[i] AS inContent, nofollow[i] AS nofollow
WHERE page <> target
CREATE (page)-[:LINKS_TO {count: count, inContent: inContent, nofollow: nofollow, via: via}]->(target)
