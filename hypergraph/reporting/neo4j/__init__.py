"""The files that set up Neo4j Browser and Bloom."""
