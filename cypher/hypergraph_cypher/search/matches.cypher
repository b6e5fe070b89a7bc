// The content pages of the collections $collections that match the Lucene $query. Lucene's own scores are left out, as they
// depend on every other collection too.
// A page has a `digest` if its content is stored.
CALL db.index.fulltext.queryNodes('hypergraph_text', $query) YIELD node AS page
WHERE page.collectionId IN $collections AND page.digest IS NOT NULL AND page.kind IS NULL
RETURN page.collectionId AS collection, page.key AS key, page.title AS title,
       COUNT { (page)-[:CONTAINS]->() } AS words
