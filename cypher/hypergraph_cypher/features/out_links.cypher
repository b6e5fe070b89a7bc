// The out-link view of the pages with $keys in the collection $collection: a column for each page that two or more of
// them link to. A page is known by its row, which is its position in $keys.
UNWIND range(0, size($keys) - 1) AS row
MATCH (page:Page {collectionId: $collection, key: $keys[row]})
CALL (page) {
  MATCH (page)-[link:LINKS_TO]->(target)
  WITH target, link.count AS count, link.inContent AS inContent
  WHERE count IS NOT NULL  // a link that a user added has no count
  RETURN target, count, inContent
  UNION ALL
  // Each page links to itself once, so that it has a column in common with those that link to it.
  RETURN page AS target, 1 AS count, true AS inContent
}
WITH target, collect(row) AS rows, collect(count) AS counts, collect(coalesce(inContent, true)) AS inContent
// Prune the targets of one page only. A row comes twice if its page links through an alias too.
WHERE any(row IN rows WHERE row <> rows[0])
// The driver's cost is by the record, so the columns come in a few large parts. Any grouping would do.
RETURN size(rows) % 16 AS part,
       collect([target.key, target.url, target.title, CASE target.kind WHEN 'missing' THEN 404 ELSE target.status END,
                rows, counts, inContent]) AS columns
