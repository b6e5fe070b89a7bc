// The pages of the collection $name, or with null of each, that are called $text, which is in lower case. The best come
// first: a note by its path, then by the end of its path or a page by its title, then a note by an alias.
MATCH (collection:Collection)<-[:IN_COLLECTION]-(page:Page)
WHERE collection.key = coalesce($name, collection.key)
WITH collection, page, toLower(page.path) AS path
WITH collection, page, CASE
  WHEN path IN $paths THEN 1
  WHEN toLower(page.title) = $text OR any(ending IN $paths WHERE path ENDS WITH '/' + ending) THEN 2
  WHEN any(alias IN page.aliases WHERE toLower(alias) = $text) THEN 3 END AS rank
WHERE rank IS NOT NULL
WITH * ORDER BY collection.query IS NOT NULL, collection.updated DESC, rank, page.url
RETURN collection.name AS collection, rank, page.key AS key, coalesce(page.path, page.url) AS shown
