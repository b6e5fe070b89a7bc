"""Bibliographic exports: their records, the works that those stand for, and the citations among them."""
