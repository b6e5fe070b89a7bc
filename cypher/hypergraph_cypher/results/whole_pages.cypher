// Everything stored of the pages with $keys in the collection $collection. A link is [url, count, inContent, nofollow].
MATCH (collection:Collection {id: $collection})
UNWIND $keys AS key
MATCH (page:Page {collectionId: $collection, key: key})-[member:IN_COLLECTION]->(collection)
RETURN key, page.url AS url, page.title AS title, page.text AS text, member.label AS label, member.rank AS rank,
       page.description AS description, page.keywords AS keywords, page.language AS language,
       page.noindex AS noindex, page.canonical AS canonical,
       COLLECT {
         MATCH (page)-[link:LINKS_TO]->(target)
         WHERE link.count IS NOT NULL
         WITH target.url AS to, sum(link.count) AS count, max(link.inContent) AS inContent,
              min(coalesce(link.nofollow, false)) AS nofollow
         RETURN [to, count, inContent, nofollow] ORDER BY to
       } AS links
ORDER BY url
