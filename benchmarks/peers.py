"""What users would assemble instead. Run as a script, each is timed as a whole process, as Hypergraph's CLI is."""

import asyncio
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


def main_text(html):
    with warnings.catch_warnings(action="ignore"):  # that its downloader lacks SOCKS
        import trafilatura

    return trafilatura.extract(html, include_comments=False) or ""


def extract(path):
    return main_text(path.read_bytes())


def extract_quickly(path):
    from resiliparse.extract.html2text import extract_plain_text
    from resiliparse.parse.encoding import bytes_to_str, detect_encoding

    html = path.read_bytes()
    return extract_plain_text(bytes_to_str(html, detect_encoding(html)), main_content=True)


def pipeline(extractor, folder, k):
    """trafilatura or resiliparse on every core, then scikit-learn, storing nothing."""
    function = {"trafilatura": extract, "resiliparse": extract_quickly}[extractor]
    with ProcessPoolExecutor() as pool:
        texts = list(pool.map(function, sorted(Path(folder).rglob("*.html")), chunksize=16))
    from sklearn.feature_extraction.text import CountVectorizer

    print(len(kmeans_of_counts(CountVectorizer(stop_words="english", min_df=2).fit_transform(texts), int(k))))


def text_and_links(url, body):
    from scrapy.http import HtmlResponse
    from scrapy.linkextractors import LinkExtractor

    links = LinkExtractor(deny=r"\.txt$").extract_links(HtmlResponse(url, body=body))
    return main_text(body), sorted({link.url.partition("#")[0] for link in links})


def scrapy_crawl(seed, output):
    """Scrapy, with trafilatura and its own link extraction on every core, storing text and links as JSON Lines."""
    import scrapy
    from scrapy.crawler import CrawlerProcess

    class Spider(scrapy.Spider):
        name = "site"
        start_urls = (seed,)

        async def parse(self, response):
            if isinstance(response, scrapy.http.HtmlResponse):
                text, links = await asyncio.wrap_future(pool.submit(text_and_links, response.url, response.body))
                yield {"url": response.url, "text": text, "links": links}
                fresh = {link for link in links if link.startswith(seed.rpartition("/")[0])} - seen
                seen.update(fresh)
                for link in fresh:
                    yield scrapy.Request(link)

    seen = {seed}
    settings = {
        "LOG_LEVEL": "ERROR",
        "TELNETCONSOLE_ENABLED": False,
        "DOWNLOAD_DELAY": 0,
        "CONCURRENT_REQUESTS_PER_DOMAIN": 8,
    }
    with ProcessPoolExecutor() as pool:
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
