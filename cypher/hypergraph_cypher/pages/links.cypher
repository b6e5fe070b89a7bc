// The links of the pages with $keys in the collection $collection, in the order of $keys. A target that a page reaches
// under several aliases is listed once. A relationship without a `count` is the user's own.
UNWIND range(0, size($keys) - 1) AS i
OPTIONAL MATCH (page:Page {collectionId: $collection, key: $keys[i]})
CALL (page) {
  MATCH (page)-[link:LINKS_TO]->(target)
  WHERE link.count IS NOT NULL AND target.key IS NOT NULL
  WITH target, sum(link.count) AS count, max(coalesce(link.inContent, true)) AS inContent,
       min(coalesce(link.nofollow, false)) AS nofollow
  ORDER BY target.url
  RETURN collect([target.key, target.url, count, inContent, nofollow,
                  CASE WHEN target.outside THEN target.title END]) AS links
}
RETURN links
ORDER BY i
