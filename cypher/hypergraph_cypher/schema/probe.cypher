// Fails if the server answers but does not serve the database.
RETURN 1
