// The page that has the key $key, or whose alias has it, in the collection $name or with null in each that knows it.
// Those with content come first, then those that no search made, then the latest.
// `run` is the latest that has the page, or null, and a drill-down only if no other has it.
// A page has a `digest` if its content is stored.
MATCH (collection:Collection)
WHERE collection.key = coalesce($name, collection.key)
OPTIONAL MATCH (:Alias {collectionId: collection.id, key: $key})-[:ALIAS_OF]->(target:Page)
MATCH (page:Page {collectionId: collection.id, key: coalesce(target.key, $key)})
WITH collection, page ORDER BY page.digest IS NULL, collection.query IS NOT NULL, collection.updated DESC
RETURN collection.name AS collection, page.key AS key, page.url AS url, coalesce(page.title, '') AS title,
       head(COLLECT {
         MATCH (page)-[:IN_CLUSTER|SET_ASIDE]->(place:Cluster|Run)
         MATCH (run:Run {key: coalesce(place.run, place.id)})
         RETURN run.id ORDER BY run.drillDown IS NULL DESC, run.id DESC
       }) AS run
