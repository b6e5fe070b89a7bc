// The page that has the key $key, or whose alias has it.
OPTIONAL MATCH (:Alias {key: $key})-[:ALIAS_OF]->(target:Page)
MATCH (page:Page {key: coalesce(target.key, $key)})
RETURN page.key AS key, page.url AS url, coalesce(page.title, '') AS title
