"""What an HTTP answer means, whether it is live or archived."""

REDIRECTS = (301, 302, 303, 307, 308)
PERMANENT_REDIRECTS = (301, 308)
WHOLE_PAGES = (200, 203)  # any other success is a promise, a part, or a firewall's challenge
