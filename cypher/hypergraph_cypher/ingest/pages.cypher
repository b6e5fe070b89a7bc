// Create or update $pages, a list of property maps.
UNWIND $pages AS row
MERGE (page:Page {key: row.key})
SET page += row
