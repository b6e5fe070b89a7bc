// Mark the crawl of the collection $name as finished, so that the next one looks for changes.
MATCH (collection:Collection {key: $name})
REMOVE collection.crawl
