// The links from the pages with $keys in $collection, as [target's key, count, inContent] for each, in the order of $keys.
UNWIND range(0, size($keys) - 1) AS i
OPTIONAL MATCH (page:Page {collectionId: $collection, key: $keys[i]})
RETURN [(page)-[link:LINKS_TO]->(target) WHERE link.count IS NOT NULL | [target.key, link.count, link.inContent]] AS links
ORDER BY i
