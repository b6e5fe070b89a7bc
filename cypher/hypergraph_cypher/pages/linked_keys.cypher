// For each of the pages with $keys in the collection $collection, in that order, the keys that its content links to.
UNWIND range(0, size($keys) - 1) AS i
OPTIONAL MATCH (page:Page {collectionId: $collection, key: $keys[i]})
RETURN COLLECT { MATCH (page)-[:LINKS_TO {inContent: true}]->(target) WHERE target.key IS NOT NULL RETURN target.key } AS keys
ORDER BY i
