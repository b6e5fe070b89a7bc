// The pages that use a word most
// $word: in any letter case
// $collection = null: by default any, and a page that several have is listed once
// $limit = 25: the most rows
// @phrase pages about $word
// @action Word: Show pages
MATCH (word:Word {text: toLower($word)})
MATCH (collection:Collection {id: word.collectionId})
WHERE collection.name = coalesce($collection, collection.name)
MATCH (word)<-[contains:CONTAINS]-(page:Page)
WITH page, contains ORDER BY collection.updated DESC
WITH page.key AS key, head(collect(page)) AS page, head(collect(contains.count)) AS count
RETURN count, page.title AS title, page.url AS url, page AS path
ORDER BY count DESC, url LIMIT toInteger($limit)
