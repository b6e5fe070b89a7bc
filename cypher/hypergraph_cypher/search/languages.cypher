// How many pages the collections $collections have in each language.
MATCH (collection:Collection)<-[:IN_COLLECTION]-(page:Page)
WHERE collection.id IN $collections AND page.language IS NOT NULL
RETURN page.language AS language, count(*) AS pages
