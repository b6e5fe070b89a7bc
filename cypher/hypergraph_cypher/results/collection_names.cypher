// The collections' names, sources and search queries, the latest first.
MATCH (collection:Collection)
WHERE collection.key IS NOT NULL
RETURN collection.name AS name, collection.source AS source, collection.query AS query
ORDER BY collection.updated DESC
