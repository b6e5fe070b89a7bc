"""Fetching pages over HTTP: politely, within a scope, and never from an address that was not asked for."""
