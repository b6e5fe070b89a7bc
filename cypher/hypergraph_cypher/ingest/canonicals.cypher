// The pages of the collection $name that name another URL as canonical, and how much they are like the page there, if any.
MATCH (:Collection {key: $name})<-[:IN_COLLECTION]-(page:Page)
WHERE page.canonicalKey IS NOT NULL AND NOT EXISTS { (:Alias {key: page.key}) }
OPTIONAL MATCH (alias:Alias {key: page.canonicalKey})-[:ALIAS_OF]->(final:Page)
OPTIONAL MATCH (target:Page {key: coalesce(final.key, page.canonicalKey)})
WITH page, alias, target WHERE target IS NULL OR target <> page
RETURN page.key AS key, page.url AS url, page.digest AS digest,
       page.canonicalKey AS target, page.canonical AS targetUrl,
       alias IS NULL AND target.digest IS NULL AS vacant,
       CASE WHEN target IS NOT NULL AND EXISTS { (target)-[:IN_COLLECTION]->(:Collection {key: $name}) }
            THEN [[(page)-[:CONTAINS]->(word) | word.key], [(target)-[:CONTAINS]->(word) | word.key]] END AS words,
       page.textDigest = target.textDigest AS sameText
ORDER BY key
