// The pages of the collection $collection that name another URL as canonical, and how much they are like the page there, if any.
// A page has a `digest` if its content is stored.
MATCH (:Collection {id: $collection})<-[:IN_COLLECTION]-(page:Page)
WHERE page.canonicalKey IS NOT NULL AND NOT EXISTS { (:Alias {collectionId: $collection, key: page.key}) }
OPTIONAL MATCH (alias:Alias {collectionId: $collection, key: page.canonicalKey})-[:ALIAS_OF]->(final:Page)
OPTIONAL MATCH (target:Page {collectionId: $collection, key: coalesce(final.key, page.canonicalKey)})
WITH page, alias, target WHERE target IS NULL OR target <> page
RETURN page.key AS key, page.url AS url, page.digest AS digest,
       page.canonicalKey AS target, page.canonical AS targetUrl,
       alias IS NULL AND target.digest IS NULL AS vacant,
       CASE WHEN target.digest IS NOT NULL
            THEN [[(page)-[:CONTAINS]->(word) | word.text], [(target)-[:CONTAINS]->(word) | word.text]] END AS words,
       coalesce(page.textDigest = target.textDigest, false) AS sameText
ORDER BY key
