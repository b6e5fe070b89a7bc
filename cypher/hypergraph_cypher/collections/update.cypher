// Record that pages are about to be written to the collection $name, which becomes the latest.
MATCH (collection:Collection {key: $name})
SET collection.updated = datetime(), collection.unfinished = true, collection.source = $source,
    collection.query = $query, collection.inputs = $inputs, collection.crawl = $crawl
