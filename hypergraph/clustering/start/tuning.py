"""Every tunable number of the default method, in the order of its steps. `docs/benchmarks.md` says what they were chosen on."""

from hypergraph.model.views import Views

# Sizes

SMALL_SET = 500
"""Pages. Up to here, words count more with repeats, pages borrow more from neighbours, and the votes may settle k."""
SAMPLE = slice(20_000)
"""The pages in which clusters are looked for; their order is as good as random. More is slower, and finds smaller ones."""

# Embedding the words

WORD_RANK = 100
"""Dimensions of the SVD. More keeps finer topics, and more noise."""
REPEAT_POWER = 0.15
"""To which a word's count in a page is raised, above a small set. At 0 only its presence counts."""
SINGULAR_POWER = 0.5
"""To which the singular values are raised, above a small set. Lower gives small topics more say beside large ones."""
BORROWING_PAGES = 2_000
"""Up to this many pages, each borrows from its nearest neighbours. That compares all pairs."""
NEIGHBOURS, NEIGHBOURS_DIVISOR = 8, 6
"""How many it borrows from: this many, and no more than the pages over the divisor."""
BORROWING_SMALL, BORROWING_LARGE = 0.7, 0.4
"""The share of a vector that is borrowed, in a small set and above. More blurs close topics."""

# Diffusing over the links

SELF_LOOP = 0.1
"""The weight of staying on a page, beside its links. More slows the diffusion."""
MUTUAL_LINK_WEIGHT = 5
"""What a link that is returned weighs. Pages that link to each other are closer than a page and what it mentions."""
DIFFUSION_STEPS, DIFFUSION_REMAINDER = 15, 0.05
"""A diffusion stops after this many steps, or when less than this share of it is left."""
HOMOPHILY_RANK = 4
"""The leading components in which linked pages are also compared, for sets whose words are few and noisy."""
CHANCE_HOMOPHILY, CLEAR_HOMOPHILY = 0.03, 0.15
"""The mean cosine of linked pages at which links start to be trusted, and at which they are trusted fully."""
WORDLESS_STRENGTH = 0.1
"""The least diffusion where a page has no words, and so must get its vector from its links."""
LINKS_WORTH_WORDS = 120
"""The distinct words that a page's links are worth, except on a site. More diffuses further."""
ODDS_FACTORS = (0.5, 1, 2)
"""That worth is tried at these multiples: weak, medium and strong."""
SITE_STRENGTHS = (0.92, 0.99, 1.0)
"""The weak, medium and strong diffusion on a site."""
SITE_MODULARITY = 0.45
"""From which the links of pages that share a menu count as their owner's filing. Lower takes more sets for sites."""
MODULARITY_RANK, MODULARITY_CUTS = 32, (2, 3, 4, 6, 8, 12, 16)
"""The components and leaves of the tree on which that is measured, and the numbers of clusters tried."""
LINK_RANK = 64
"""Dimensions of the space in which a site's links vote alone."""

# Choosing k

K_PAGES, K_RANK, K_LEAVES, K_ITERATIONS = 6_000, 64, 100, 5
"""The pages, components, tree leaves and k-means iterations spent on scoring each k. More is slower."""
MOST_CLUSTERS = 60
"""That are ever chosen."""
CLUSTER_PRICE = 0.015
"""The share of the variance that each cluster must explain. Lower gives more clusters."""
PRICE_IN_PAGES, HIGHEST_PRICE = 2.5, 0.2
"""Setting any one of n pages apart explains about 1/n. So the price is at least this over n, up to the highest."""
K_PATIENCE = 6
"""How far past the best k the search goes on."""

# Consensus

VOTE_RANKS = (2, 4)
"""Each space gets a k-means vote in this many components for each cluster."""
FEW_STARTS, MANY_STARTS, CHEAP_VOTE = 2, 6, 2_000
"""The starts of such a vote: many while pages times clusters is at most the last number."""
VOTE_LEAVES, CONSENSUS_LEAVES = 3, 4
"""For each cluster, the leaves of a vote by average linkage, and of the tree over all votes."""
CHANCE_FACTORS = (0.8, 1, 1.2)
"""Where k is left to the votes, three more stop merging at these multiples of the similarity of any two pages."""
AGREEMENT = 0.25
"""There, the share of the votes that holds a cluster together. Higher gives more clusters."""

# Splitting and merging

SPLIT_RATIO, LEAST_MERGE_DISTANCE = 3.0, 0.03
"""A split's halves must be this many times further apart than the pair that merges, taken as at least this far apart."""
HALF_PAGES, HALF_SHARE = 4, 0.005
"""The least that a half may have, in pages and as a share of all."""

# Splitting a site's catch-all clusters

SECTION_PAGES, SECTION_SHARE = 10, 0.003
"""The least that a part may have, in pages and as a share of all. Lower finds smaller sections."""
SECTION_LEAVES, SECTION_CANDIDATES = 24, 3
"""The leaves of a cluster's tree, and how many of its branches are examined."""
UNRELATED_COSINE, UNRELATED_DISTANCE = 0.5, 0.75
"""A part leaves any cluster below this cosine in the diffused space, and above this distance on the torus."""
VAGUE_SIMILARITY, VAGUE_DISTANCE = 0.04, 0.5
"""A cluster whose pages' words are less alike than this has no subject, and a part leaves it above this distance."""

# Polishing

POLISH_ROUNDS, POLISH_SETTLED = 15, 0.001
"""It stops after this many rounds, or when less than this share of the pages would move."""

# The weights of the last k-means

USUAL_WEIGHTS = Views(words=0.6, out_links=0.2, in_links=0.2)
"""Also those under which the steps above compare clusters on the torus."""
WEIGHT_LEVELS = (1, 2, 4, 8, 16)
"""Every ratio of three of these is tried."""
WEIGHT_PAGES = 5_000
"""About how many pages they are tried on."""
WEIGHT_TOLERANCE = 0.005
"""The share of pages that may move for the sake of weights nearer to the usual ones."""
