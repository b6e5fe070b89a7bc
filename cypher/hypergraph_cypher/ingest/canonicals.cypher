// The pages of the collection $collection that name another URL as canonical, and what to compare them by with the page there.
// A page has a `digest` if its content is stored.
MATCH (:Collection {id: $collection})<-[:IN_COLLECTION]-(page:Page)
WHERE page.canonicalKey IS NOT NULL AND NOT EXISTS { (:Alias {collectionId: $collection, key: page.key}) }
OPTIONAL MATCH (alias:Alias {collectionId: $collection, key: page.canonicalKey})-[:ALIAS_OF]->(final:Page)
OPTIONAL MATCH (target:Page {collectionId: $collection, key: coalesce(final.key, page.canonicalKey)})
WITH page, alias, target, coalesce(page.textDigest = target.textDigest, false) AS sameText
WHERE target IS NULL OR target <> page
RETURN page.key AS key, page.url AS url, page.digest AS digest,
       page.canonicalKey AS target, page.canonical AS targetUrl,
       alias IS NULL AND target.digest IS NULL AS vacant,
       sameText,
       CASE WHEN target.digest IS NOT NULL AND NOT sameText
            THEN [one IN [page, target] | one {.key, .title, .text, .language}] END AS texts
ORDER BY key
