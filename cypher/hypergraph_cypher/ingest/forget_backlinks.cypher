// Remove the links that the collection $collection has from pages outside it, and those pages if nothing else refers to them.
MATCH (source:Page {collectionId: $collection})-[link:LINKS_TO]->(:Page {collectionId: $collection})
WHERE source.key IS NOT NULL AND source.digest IS NULL AND link.count IS NOT NULL
DELETE link
WITH DISTINCT source WHERE NOT EXISTS { (source)--() }
DELETE source
