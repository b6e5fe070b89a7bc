"""Storage: a typed function for each query, and the migrations. No other layer has the Neo4j driver."""
