// Open the crawl $visit on the collection $name, or with null go on with the unfinished one.
MATCH (collection:Collection {key: $name})
SET collection.crawl = coalesce($visit, collection.crawl)
RETURN collection.crawl AS visit
