"""Importing, crawling and searching into a collection."""
