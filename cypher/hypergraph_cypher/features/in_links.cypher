// The pruned in-link neighbourhood of the pages with $keys in $collection: the pages that link to two of them or more.
// Each page has one self-loop. An entry is [key, url, title, pages, counts, inContent, status],
// a page being its position in $keys.
UNWIND range(0, size($keys) - 1) AS i
MATCH (page:Page {collectionId: $collection, key: $keys[i]})
CALL (page) {
  MATCH (page)<-[link:LINKS_TO]-(other)
  WITH other, link.count AS count, link.inContent AS inContent WHERE count IS NOT NULL
  RETURN other, count, inContent
  UNION ALL
  RETURN page AS other, 1 AS count, true AS inContent
  UNION ALL
  // Links to the same address in the collections $others. A source counts once, and not if this collection has it too.
  UNWIND $others AS id
  OPTIONAL MATCH (:Alias {collectionId: id, key: page.key})-[:ALIAS_OF]->(final:Page)
  MATCH (:Page {collectionId: id, key: coalesce(final.key, page.key)})<-[link:LINKS_TO]-(other)-[:IN_COLLECTION]->()
  WHERE link.count IS NOT NULL
    AND NOT EXISTS { (:Page {collectionId: $collection, key: other.key})-[:IN_COLLECTION|LINKS_TO]->() }
  WITH other.key AS key, max(link.count) AS count, max(link.inContent) AS inContent
  CALL (key) {
    UNWIND $others AS id
    MATCH (other:Page {collectionId: id, key: key})-[:IN_COLLECTION]->()
    RETURN other ORDER BY id LIMIT 1
  }
  RETURN other, count, inContent
}
WITH other, collect(i) AS pages, collect(count) AS counts, collect(coalesce(inContent, true)) AS inContent
WHERE any(i IN pages WHERE i <> pages[0])
RETURN size(pages) % 16 AS part, collect([other.key, other.url, other.title, pages, counts, inContent, other.status]) AS entries
