"""The managed Neo4j server: its jars, Java, configuration, backups and recovery."""
