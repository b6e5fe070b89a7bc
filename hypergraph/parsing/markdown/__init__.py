"""Markdown, with what Obsidian, Quartz, Foam, MkDocs and Docusaurus add to it."""
