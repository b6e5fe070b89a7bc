// The full-text index.
CREATE FULLTEXT INDEX hypergraph_text IF NOT EXISTS FOR (n:Page) ON EACH [n.title, n.text]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'english'}};
