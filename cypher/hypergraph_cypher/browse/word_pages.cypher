// The pages that use a word most
// $word: in any letter case
// $collection = null: by default any
// $limit = 25: the most rows
// @phrase pages about $word
// @action Word: Show pages
MATCH (word:Word {text: toLower($word)})<-[contains:CONTAINS]-(page:Page)
WHERE $collection IS NULL OR EXISTS { (page)-[:IN_COLLECTION]->(:Collection {name: $collection}) }
RETURN contains.count AS count, page.title AS title, page.url AS url, page AS path
ORDER BY count DESC, url LIMIT toInteger($limit)
