// For each page with one of $keys in the collection $collection, the $count others of them that are most co-cited
// with it, as browse/cocited counts them. A source with more than $most links is left out.
UNWIND $keys AS key
MATCH (page:Page {collectionId: $collection, key: key})
CALL (page) {
  MATCH (page)<-[link:LINKS_TO]-(source)
  WHERE coalesce(link.inContent, true) AND COUNT { (source)-[:LINKS_TO]->() } <= $most
  WITH DISTINCT page, source
  MATCH (source)-[link:LINKS_TO]->(other:Page)
  WHERE coalesce(link.inContent, true) AND other <> page
  WITH other, count(DISTINCT source) AS count
  WHERE other.kind IS NULL AND other.key IN $keys
  RETURN other, count ORDER BY count DESC, other.url LIMIT $count
}
RETURN key, other.key AS other, count
