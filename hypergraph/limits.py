"""Every limit on input. `docs/limits.md` says what happens past each."""

MIB = 1 << 20

PAGE_BYTES = 32 * MIB  # after decompression
LINE_BYTES = 64 * MIB  # room for the largest page with JSON's escapes
LIST_BYTES = 256 * MIB
ZIP_BYTES, ZIP_FILES = 4096 * MIB, 500_000  # unpacked
FRONT_MATTER_CHARACTERS = 20_000
SITEMAP_BYTES = 50 * MIB  # the sitemap protocol's own limit
SITEMAPS = 1_000
ROBOTS_BYTES = 1 * MIB  # RFC 9309 asks for at least 500 KiB
NESTING = 5_000  # HTML parsers take time in the square of the depth
JSON_NESTING = 200  # in a file that is one array or object
ATTRIBUTES = 2_000  # of one tag, for the same reason; a stray quote can turn each word of a description into one
LINKS = 200_000
URL_BYTES = 8_000  # Neo4j refuses index keys over 8,164 bytes
NAME_CHARACTERS = 200
WORD_CHARACTERS = 64
REDIRECTS = 10
QUERY_TERMS = 100
FETCH_SECONDS = 60.0
WAIT_SECONDS = 120.0  # the longest Retry-After or Crawl-delay that a crawl sits out
AURA_NODES, AURA_RELATIONSHIPS = 200_000, 400_000  # what `copy` trims to

TOO_LARGE = f"larger than {PAGE_BYTES // MIB} MiB"
