// The collections with their sizes, the latest first.
// A collection without a `key` is the user's own.
MATCH (collection:Collection)
WHERE collection.key IS NOT NULL
RETURN collection.name AS name, COUNT { (collection)<-[:IN_COLLECTION]-() } AS pages,
       COUNT { (collection)-[:HAS_RUN]->() } AS runs, collection.source AS source,
       toString(datetime.truncate('second', collection.updated)) AS updated
ORDER BY collection.updated DESC
