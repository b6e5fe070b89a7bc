// The links that the collection $collection has to the addresses $keys, one row for each pair.
// A relationship without a `count` is the user's own.
UNWIND $keys AS target
OPTIONAL MATCH (:Alias {collectionId: $collection, key: target})-[:ALIAS_OF]->(final:Page)
MATCH (:Page {collectionId: $collection, key: coalesce(final.key, target)})<-[link:LINKS_TO]-(source)
WHERE link.count IS NOT NULL AND source.collectionId = $collection
RETURN source.key AS key, source.url AS url, coalesce(source.title, '') AS title, target,
       sum(link.count) AS count, max(coalesce(link.inContent, true)) AS inContent
