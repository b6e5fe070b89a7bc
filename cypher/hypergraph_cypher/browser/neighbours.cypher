// What a double click on the node $node draws in Neo4j Browser, but for the nodes $drawn: at most $limit of its neighbours.
// A page's words, menus and bookkeeping are left out.
MATCH (node) WHERE id(node) = $node
MATCH path = (node)-[tie]-(other)
WHERE coalesce(tie.inContent, true)
  AND NOT (node:Page AND type(tie) IN ['CONTAINS', 'IN_COLLECTION', 'SKIPPED', 'SET_ASIDE', 'REFERS_TO', 'STARTS_AT'])
WITH path, other
ORDER BY other:Page, other:Nugget, coalesce(tie.similarity, tie.count, 0) DESC, other.digest IS NULL
WITH collect([path, other]) AS found
UNWIND found AS one
WITH one[0] AS path, one[1] AS other, size(found) AS allNeighboursCount
WHERE NOT id(other) IN [$drawn]
RETURN path, allNeighboursCount LIMIT $limit
