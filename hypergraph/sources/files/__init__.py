"""The files and folders that a user names. `readers.py` has the table of their formats."""
