"""The formats of single pages."""
