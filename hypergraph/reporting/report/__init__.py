"""The report: `making` gives its value, which the run keeps, and `page` draws that as HTML."""
