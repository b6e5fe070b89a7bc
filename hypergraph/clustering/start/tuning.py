"""Every tuned number of the default method, in the order of its steps. `docs/benchmarks.md` says what they were chosen on."""

# Embedding the words

WORD_RANK = 100
"""Dimensions of the SVD. More keeps finer topics, and more noise."""
REPEAT_POWER = 0.75
"""To which a word's count in a page is raised. At 0 only its presence counts."""
SPREAD_POWER = 0.5
"""A word's idf is multiplied by the log of its number of pages, to this power. More mutes the rarest words."""
SINGULAR_POWER = 0.75
"""To which the singular values are raised. Lower gives small topics more say beside large ones."""

# Trusting the links

LEADING_RANK = 30
"""The components in which groups, and later each k, are judged. With more, near copies make a group look coherent."""
FILING_WEIGHT, FILING_POWER = 0.3, 4
"""A group that the site files together counts this times the log of its size to that power. A mention counts 1."""
PRIOR_PAGES = 10
"""A mention's coherence is shrunk towards the mean of all mentions, as if this many more pages had that mean."""

# Diffusing

LINK_WORTH = 100
"""In distinct words, what links with a total trust of 1 are worth to a page. It grows with the root of that total."""
WORTH_RATIO = 2
"""A weak diffusion divides that worth by this, and a strong one multiplies it."""
STEPS = 15
"""Of a diffusion. More reaches further along chains of links."""
NEIGHBOURS, NEIGHBOUR_WORTH, NEIGHBOUR_PAGES = 8, 0.7, 2_000
"""Few pages share few words, so each first borrows this share from that many nearest neighbours. The share falls in a
straight line with the number of pages, and is nothing from the last number on."""

# Choosing k

CLUSTER_PRICE = 0.025
"""The share of the variance that each cluster must explain. Lower gives more clusters."""
PRICE_IN_PAGES, HIGHEST_PRICE = 3, 0.2
"""Setting any one of n pages apart explains about 1/n. So the price is at least this over n, up to the highest."""
NEAR_TIE = 0.25
"""A k that scores this share of the price below the best has 1/e of its say."""

# Voting

VOTE_RANKS = (1, 2, 4)
"""In each round, each space gets a k-means vote in this many components for each cluster."""
MOST_FINER = 1.35
"""The votes of the last round have this times k clusters. Finer votes keep small topics apart."""
LEAVES = 4
"""For each cluster, the leaves of a vote by average linkage, and of the tree over all votes."""

# Mending

SAME_TOPIC = 0.2
"""Two clusters that are less far apart are merged, and halves that are twice as far apart may take the free place.
Halves that are less alike than this are split, if k is free."""

# Polishing

POLISH_ROUNDS = 6
"""More lets the words override the links further."""
