// The collections' names and sources, the latest first.
MATCH (collection:Collection)
WHERE collection.key IS NOT NULL
RETURN collection.name AS name, collection.source AS source
ORDER BY collection.updated DESC
