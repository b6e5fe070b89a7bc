"""A folder of Markdown notes, and the links among them."""
