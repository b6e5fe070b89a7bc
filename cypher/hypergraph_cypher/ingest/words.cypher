// Give pages their words. $words holds "text stem" keys, and each of $rows has a page's key, positions in $words and counts.
// Each word is looked up once for the whole batch.
CALL () {
  UNWIND $words AS key
  MERGE (word:Word {key: key})
  ON CREATE SET word.text = split(key, ' ')[0], word.stem = split(key, ' ')[1]
  RETURN collect(word) AS words
}
UNWIND $rows AS row
MATCH (page:Page {key: row.key})
WITH words, page, row.words AS positions, row.counts AS counts
UNWIND range(0, size(positions) - 1) AS i
WITH page, words[positions[i]] AS word, counts[i] AS count
CREATE (page)-[:CONTAINS {count: count}]->(word)
