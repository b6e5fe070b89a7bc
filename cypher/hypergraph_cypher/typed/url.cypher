// The URL of the page that someone means by $typed: its title, or its URL with any scheme, letter case, fragment or index.html.
// An empty text stands for the start of the latest run's largest topic.
head(COLLECT {
  WITH toLower(trim($typed)) AS text
  WITH text, rtrim(replace(last(split(head(split(text, '#')), '://')), '/index.html', '/'), '/') AS place
  MATCH (one:Page)
  WHERE CASE WHEN text = '' THEN EXISTS { (:Cluster {number: 1})-[:STARTS_AT]->(one) }
             ELSE toLower(one.title) = text OR btrim(toLower(one.key), '/') = ltrim(place, '/')
               OR rtrim(last(split(toLower(one.url), '://')), '/') = place END
  RETURN one.url ORDER BY one.digest IS NULL, one.collectionId DESC, elementId(one) DESC
})
