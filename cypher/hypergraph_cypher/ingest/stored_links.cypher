// The URLs that the page $key links to: as it spelt them if $aliases, or else those of the pages they lead to.
MATCH (:Page {key: $key})-[link:LINKS_TO]->(target:Page)
OPTIONAL MATCH (alias:Alias {key: link.via})
UNWIND [target.url, CASE WHEN $aliases THEN alias.url END] AS url
WITH url WHERE url IS NOT NULL
RETURN DISTINCT url
ORDER BY url
