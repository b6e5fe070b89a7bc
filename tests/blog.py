"""A blog as a generator would build it, with a theme whose markup tells nothing: no `nav`, `main` or telling class."""

import random
from typing import NamedTuple

from samples import TOPICS

MENU = ["about.html", "shop.html", "legal.html"]
AUTHORS = {
    "north": "Our northern correspondent collects antique umbrellas and answers letters on rainy Sundays.",
    "south": "Our southern correspondent breeds ferrets and once cycled across a glacier for a bet.",
}
MONTHS = ["January", "February", "March", "April"]
FILLER = "morning weather simple patient result careful method season useful local early result question".split()


class Post(NamedTuple):
    path: str
    topic: str
    title: str
    month: str
    paragraphs: list[str]


def posts(each=12, seed=0):
    """The topics take turns, so that a month's archive and the link to the previous post mix them."""
    rng = random.Random(seed)
    found = []
    for number in range(each * len(TOPICS)):
        topic = list(TOPICS)[number % len(TOPICS)]
        words = TOPICS[topic].split()
        paragraphs = [" ".join(rng.choices(words + FILLER, k=30)) + "." for _ in range(3)]
        month = MONTHS[number * len(MONTHS) // (each * len(TOPICS))]
        found.append(Post(f"p/{number}.html", topic, " ".join(rng.sample(words, 3)).title(), month, paragraphs))
    return found


def themed(title, body):
    menu = "".join(f'<div><a href="/{path}">{path[:-5].title()}</a></div>' for path in MENU)
    return (
        f'<!doctype html><html lang="en"><head><title>{title} | Notebook</title><link rel="stylesheet" href="/t.css">'
        f'</head><body><div class="a">{menu}</div><div class="b">{body}</div>'
        '<div class="c">All writing here is offered under a generous licence, provided you credit the notebook.</div>'
    )


def post_page(post, previous, author="north"):
    text = "".join(f"<p>{paragraph}</p>" for paragraph in post.paragraphs)
    return themed(
        post.title,
        f'<div class="d"><h1>{post.title}</h1><div class="e">Posted on {post.month} {len(post.title)}, 2021</div>'
        f'<div class="f">{text}</div><div class="g">{AUTHORS[author]}</div>'
        f'<div class="h">Filed under <a href="/t/{post.topic}.html">{post.topic}</a></div>'
        f'<div class="i"><a href="/{previous.path}">{previous.title}</a></div></div>',
    )


def listing_page(title, listed, *, teasers=False):
    entries = (
        f'<div class="j"><a href="/{post.path}">{post.title}</a>{f"<p>{post.paragraphs[0]}</p>" * teasers}</div>'
        for post in listed
    )
    return themed(title, f"<h1>{title}</h1>{''.join(entries)}")


def listings(written):
    tags = {f"t/{topic}.html": listing_page(topic, [p for p in written if p.topic == topic]) for topic in TOPICS}
    months = {
        f"m/{month}.html": listing_page(month, [p for p in written if p.month == month], teasers=True)
        for month in MONTHS
    }
    return tags | months | {"index.html": listing_page("Home", written[-6:], teasers=True)}


def blog(written):
    """Files by path."""
    pages = {
        post.path: post_page(post, written[number - 1], list(AUTHORS)[number % 2])
        for number, post in enumerate(written)
    }
    return pages | listings(written)
