// How often each page of the collections $collections uses a word that begins with $prefix and has one of $stems.
MATCH (word:Word)
WHERE word.text STARTS WITH $prefix AND word.stem IN $stems AND word.collectionId IN $collections
MATCH (word)<-[contains:CONTAINS]-(page:Page)
RETURN page.collectionId AS collection, page.key AS key, sum(contains.count) AS count
