// The digest of what is stored under each of $keys, as a page or as the alias that a page was folded into.
UNWIND $keys AS key
OPTIONAL MATCH (page:Page {key: key})
OPTIONAL MATCH (alias:Alias {key: key})
RETURN key, coalesce(alias.digest, page.digest) AS digest, alias IS NOT NULL AS aliased,
       page.digest IS NOT NULL OR EXISTS { (:Alias {key: key})-[:ALIAS_OF]->(target WHERE target.digest IS NOT NULL) } AS readable
