// The key of each alias of the collection $collection, with that of its page.
// Asking for a `key` lets the index on (collectionId, key) be used.
MATCH (alias:Alias {collectionId: $collection})-[:ALIAS_OF]->(page:Page)
WHERE alias.key IS NOT NULL
RETURN alias.key AS alias, page.key AS page
