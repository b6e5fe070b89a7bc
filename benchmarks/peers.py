"""What users would assemble instead. Run as a script, each is timed as a whole process, as Hypergraph's CLI is."""

import os
import random
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path


def kmeans_of_counts(counts, k, seed=0):
    """scikit-learn's tf-idf, SVD and KMeans with 10 starts."""
    from sklearn.cluster import KMeans
    from sklearn.decomposition import TruncatedSVD
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.preprocessing import normalize

    weighted = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    reduced = normalize(TruncatedSVD(min(100, min(counts.shape) - 1), random_state=seed).fit_transform(weighted))
    return KMeans(k, n_init=10, random_state=seed).fit_predict(reduced)


def leiden(links, seed=0):
    import igraph

    random.seed(seed)
    graph = igraph.Graph(links.shape[0], list(zip(*links.nonzero(), strict=True))).simplify()
    return graph.community_leiden("modularity", n_iterations=-1).membership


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
    import trafilatura

    return trafilatura.extract(path.read_bytes()) or ""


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
