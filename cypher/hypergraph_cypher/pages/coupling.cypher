// For each page with one of $keys in the collection $collection, the $count others of them that are most coupled
// with it, as browse/coupled counts them. A target of more than $most links is left out.
UNWIND $keys AS key
MATCH (page:Page {collectionId: $collection, key: key})
CALL (page) {
  MATCH (page)-[link:LINKS_TO]->(target)
  WHERE COUNT { (target)<-[:LINKS_TO]-() } <= $most
    AND (coalesce(link.inContent, true) OR (target.kind = 'listing' AND (target)-[:LINKS_TO {inContent: true}]->(page)))
  WITH DISTINCT page, target
  MATCH (target)<-[link:LINKS_TO]-(other:Page)
  WHERE other <> page
    AND (coalesce(link.inContent, true) OR (target.kind = 'listing' AND (target)-[:LINKS_TO {inContent: true}]->(other)))
  WITH other, count(DISTINCT target) AS count
  WHERE other.kind IS NULL AND other.key IN $keys
  RETURN other, count ORDER BY count DESC, other.url LIMIT $count
}
RETURN key, other.key AS other, count
