"""What a site's owner should look at."""
