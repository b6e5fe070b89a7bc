// The collections, the latest first.
// A collection without a `key` is the user's own.
MATCH (collection:Collection)
WHERE collection.key IS NOT NULL
RETURN collection.id AS id, collection.name AS name, collection.source AS source, collection.query AS query,
       collection.inputs AS inputs, collection.crawl AS crawl, collection.unfinished IS NOT NULL AS unfinished,
       EXISTS { (collection)<-[:IN_COLLECTION]-() } AS has_pages, EXISTS { (collection)-[:HAS_RUN]->() } AS has_runs
ORDER BY collection.updated DESC
