"""What only a site's pages together can tell: its template, each page's own text, and which pages are listings."""
