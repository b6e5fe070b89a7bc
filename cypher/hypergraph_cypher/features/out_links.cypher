// The pruned out-link neighbourhood of the pages with $keys in $collection: the pages that two of them or more link to.
// Each page has one self-loop. An entry is [key, url, title, pages, counts, inContent, status],
// a page being its position in $keys.
UNWIND range(0, size($keys) - 1) AS i
MATCH (page:Page {collectionId: $collection, key: $keys[i]})
CALL (page) {
  MATCH (page)-[link:LINKS_TO]->(other)
  WITH other, link.count AS count, link.inContent AS inContent WHERE count IS NOT NULL
  RETURN other, count, inContent
  UNION ALL
  RETURN page AS other, 1 AS count, true AS inContent
}
WITH other, collect(i) AS pages, collect(count) AS counts, collect(coalesce(inContent, true)) AS inContent
WHERE any(i IN pages WHERE i <> pages[0])
RETURN size(pages) % 16 AS part, collect([other.key, other.url, other.title, pages, counts, inContent, other.status]) AS entries
