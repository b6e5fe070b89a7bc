// The in-link view of the pages with $keys in the collection $collection: a column for each page that links to two or
// more of them. It mirrors out_links.cypher, and adds the links of the collections $others.
UNWIND range(0, size($keys) - 1) AS row
MATCH (page:Page {collectionId: $collection, key: $keys[row]})
CALL (page) {
  MATCH (page)<-[link:LINKS_TO]-(source)
  WITH source, link.count AS count, link.inContent AS inContent
  WHERE count IS NOT NULL  // a link that a user added has no count
  RETURN source, count, inContent
  UNION ALL
  RETURN page AS source, 1 AS count, true AS inContent
  UNION ALL
  // Links to the same address in the other collections, but not from a page whose links this collection knows itself.
  UNWIND $others AS id
  OPTIONAL MATCH (:Alias {collectionId: id, key: page.key})-[:ALIAS_OF]->(final:Page)
  MATCH (:Page {collectionId: id, key: coalesce(final.key, page.key)})<-[link:LINKS_TO]-(source)-[:IN_COLLECTION]->()
  WHERE link.count IS NOT NULL
    AND NOT EXISTS { (:Page {collectionId: $collection, key: source.key})-[:IN_COLLECTION|LINKS_TO]->() }
  // A source that several of them have counts once, as the node of the oldest.
  WITH source.key AS key, max(link.count) AS count, max(link.inContent) AS inContent
  CALL (key) {
    UNWIND $others AS id
    MATCH (source:Page {collectionId: id, key: key})-[:IN_COLLECTION]->()
    RETURN source ORDER BY id LIMIT 1
  }
  RETURN source, count, inContent
}
WITH source, collect(row) AS rows, collect(count) AS counts, collect(coalesce(inContent, true)) AS inContent
WHERE any(row IN rows WHERE row <> rows[0])
RETURN size(rows) % 16 AS part,
       collect([source.key, source.url, source.title, CASE source.kind WHEN 'missing' THEN 404 ELSE source.status END,
                rows, counts, inContent]) AS columns
