// Remove the links that the collection $collection has from pages outside it, and those pages if nothing else refers to them.
// A relationship without a `count` is the user's own.
// A page has a `digest` if its content is stored.
// Asking for a `key` lets the index on (collectionId, key) be used.
MATCH (source:Page {collectionId: $collection})-[link:LINKS_TO]->(:Page {collectionId: $collection})
WHERE source.key IS NOT NULL AND source.digest IS NULL AND link.count IS NOT NULL
DELETE link
WITH DISTINCT source WHERE NOT EXISTS { (source)--() }
DELETE source
