"""What users would assemble instead. Run as a script, each is timed as a whole process, as Hypergraph's CLI is."""

import os
import random
import sys
import warnings
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path


def embedded(counts, seed=0):
    """scikit-learn's tf-idf and SVD."""
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.preprocessing import normalize

    weighted = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    return normalize(TruncatedSVD(min(100, min(counts.shape) - 1), random_state=seed).fit_transform(weighted))


def kmeans(points, k, seed=0):
    from sklearn.cluster import KMeans

    return KMeans(k, n_init=10, random_state=seed).fit_predict(points)


def kmeans_of_counts(counts, k, seed=0):
    return kmeans(embedded(counts, seed), k, seed)


def smoothed(points, out_links):
    """Three times, each page is averaged with those that share its link targets. A menu's targets have no idf."""
    import numpy as np
    from sklearn.preprocessing import normalize

    present = (out_links > 0).astype(np.float32)
    idf = np.log(present.shape[0] / np.maximum(present.sum(axis=0), 1))
    targets = normalize((present * idf).tocsr())
    for _ in range(3):
        points = normalize(points + normalize(targets @ (targets.T @ points)))
    return points


def neighbour_graph(points, links):
    """The links, and an edge from each page to its ten nearest in words."""
    import igraph
    from sklearn.neighbors import kneighbors_graph

    edges = [*zip(*links.nonzero(), strict=True), *zip(*kneighbors_graph(points, 10).nonzero(), strict=True)]
    return igraph.Graph(len(points), edges).simplify()


def leiden(graph, k, seed=0):
    """With the resolution that comes closest to k clusters, found by bisection."""
    random.seed(seed)
    low, high, found = 0.01, 20, []
    for _ in range(12):
        resolution = (low * high) ** 0.5
        found.append(graph.community_leiden("modularity", resolution=resolution, n_iterations=4))
        if len(found[-1]) == k:
            break
        low, high = (resolution, high) if len(found[-1]) < k else (low, resolution)
    return min(found, key=lambda clusters: abs(len(clusters) - k)).membership


def bertopic(texts, k, seeds):
    """BERTopic's default embedding and UMAP, with k-means so that it too is told k and places every page."""
    from bertopic import BERTopic
    from sentence_transformers import SentenceTransformer
    from sklearn.cluster import KMeans
    from umap import UMAP

    embeddings = SentenceTransformer("sentence-transformers/all-MiniLM-L6-v2").encode(texts)
    for seed in seeds:
        reducer = UMAP(n_neighbors=15, n_components=5, min_dist=0.0, metric="cosine", random_state=seed)
        model = BERTopic(umap_model=reducer, hdbscan_model=KMeans(k, n_init=10, random_state=seed))
        yield model.fit_transform(texts, embeddings)[0]


def extract(path):
    with warnings.catch_warnings(action="ignore"):  # that its downloader lacks SOCKS
        import trafilatura

    return trafilatura.extract(path.read_bytes(), include_comments=False) or ""


def pipeline(folder, k):
    """trafilatura on every core, then scikit-learn, storing nothing."""
    with ProcessPoolExecutor() as pool:
        texts = list(pool.map(extract, sorted(Path(folder).rglob("*.html")), chunksize=16))
    from sklearn.feature_extraction.text import CountVectorizer

    print(len(kmeans_of_counts(CountVectorizer(stop_words="english", min_df=2).fit_transform(texts), int(k))))


def scrapy_crawl(seed, output):
    """Scrapy with trafilatura, storing text and links as JSON Lines."""
    import scrapy
    import trafilatura
    from scrapy.crawler import CrawlerProcess
    from scrapy.linkextractors import LinkExtractor

    extractor = LinkExtractor(deny=r"\.txt$")

    class Spider(scrapy.Spider):
        name = "site"
        start_urls = (seed,)

        def parse(self, response):
            if isinstance(response, scrapy.http.HtmlResponse):
                links = sorted({link.url.partition("#")[0] for link in extractor.extract_links(response)})
                yield {"url": response.url, "text": trafilatura.extract(response.text), "links": links}
                fresh = {link for link in links if link.startswith(seed.rpartition("/")[0])} - seen
                seen.update(fresh)
                yield from map(scrapy.Request, fresh)

    seen = {seed}
    settings = {
        "LOG_LEVEL": "ERROR",
        "TELNETCONSOLE_ENABLED": False,
        "DOWNLOAD_DELAY": 0,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 8,
    }
    process = CrawlerProcess(settings | {"FEEDS": {output: {"format": "jsonlines"}}})
    process.crawl(Spider)
    process.start()


def one_query(uri):
    """The least that any Python command on Neo4j costs."""
    import neo4j

    with neo4j.GraphDatabase.driver(uri, auth=("neo4j", os.environ["PEER_PASSWORD"])) as driver:
        print(driver.execute_query("RETURN 1", database_="neo4j").records)


if __name__ == "__main__":
    {"pipeline": pipeline, "scrapy": scrapy_crawl, "query": one_query}[sys.argv[1]](*sys.argv[2:])
