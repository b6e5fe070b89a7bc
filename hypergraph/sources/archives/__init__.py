"""Web archives: their records, the HTTP answers in those, and the best capture of each page."""
