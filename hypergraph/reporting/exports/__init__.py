"""Pages, tables and networks, for other programs."""
