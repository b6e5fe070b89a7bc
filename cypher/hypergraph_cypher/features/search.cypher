// The $limit best pages for the Lucene $query, among those of the collection $within, or of any if that is null.
CALL db.index.fulltext.queryNodes('hypergraph_text', $query) YIELD node AS page, score
WHERE EXISTS { (page)-[:IN_COLLECTION]->(collection:Collection) WHERE collection.key = coalesce($within, collection.key) }
WITH page, score ORDER BY score DESC, page.key LIMIT $limit
RETURN page.key AS key, page.url AS url
