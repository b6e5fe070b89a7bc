"""URL identity, HTML to text and links, and text to words."""
