// Remove the words and links of the pages with $keys, and the words and link targets that nothing else refers to.
UNWIND $keys AS key
MATCH (:Page {key: key})-[old:CONTAINS|LINKS_TO]->(other)
WHERE old.count IS NOT NULL AND other.key IS NOT NULL
DELETE old
WITH DISTINCT other
WHERE other.digest IS NULL AND NOT EXISTS { (other)--() }
DELETE other
