// Give each of $rows in the collection $collection its own text, and mark its links as content or as navigation.
// A `heading` becomes its title. Its words are then due. A relationship without a `count` is the user's own.
UNWIND $rows AS row
MATCH (page:Page {collectionId: $collection, key: row.key})
WITH page, row, coalesce(page.givenTitle, page.title) AS given
SET page.title = coalesce(row.heading, given), page.givenTitle = CASE WHEN row.heading IS NOT NULL THEN given END,
    page.text = row.text, page.language = row.language, page.textDigest = row.textDigest,
    page.ownDigest = row.ownDigest, page.wordsPending = true
WITH page, row.contentLinks AS content
MATCH (page)-[link:LINKS_TO]->(target)
WITH link, coalesce(link.via, target.key) IN content AS inContent
WHERE link.inContent <> inContent AND link.count IS NOT NULL
SET link.inContent = inContent
