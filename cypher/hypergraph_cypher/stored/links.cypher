// The URLs that the page $key links to. With $aliases, also as it spelt them, and those of the pages that were folded
// into it, since its links to these are gone.
// A page has a `digest` if its content is stored.
MATCH (page:Page {collectionId: $collection, key: $key})
CALL (page) {
  MATCH (page)-[link:LINKS_TO]->(target:Page)
  OPTIONAL MATCH (alias:Alias {collectionId: $collection, key: link.via})
  UNWIND [target.url, CASE WHEN $aliases THEN alias.url END] AS url
  RETURN url
  UNION
  MATCH (page)<-[:ALIAS_OF]-(folded:Alias)
  WHERE $aliases AND folded.digest IS NOT NULL
  RETURN folded.url AS url
}
WITH url WHERE url IS NOT NULL
RETURN url
ORDER BY url
