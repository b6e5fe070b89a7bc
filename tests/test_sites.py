"""A site as a whole: its template is taken out, its listings are set aside, and its links count for what they say."""

import pytest

import blog
from hypergraph import ClusterOptions, CrawlOptions, InputError, Subset
from samples import SITE, TOPICS, exported, groups, write_site

POSTS = blog.posts()
BY_TOPIC = sorted(sorted(SITE + post.path for post in POSTS if post.topic == topic) for topic in TOPICS)
LISTINGS = {SITE + path for path in blog.listings(POSTS)}
NOT_FOUND = blog.themed("Page not found", "<h1>Page not found</h1><p>We looked everywhere, but it is not here.</p>")


@pytest.fixture
def imported(graph, tmp_path):
    """Imports the blog, with more files or other ones, and returns its pages by path."""

    def imported(files=None, collection="blog"):
        folder = write_site(tmp_path / collection, blog.blog(POSTS) | (files or {}))
        graph.add(folder, base_url=SITE, collection=collection)
        return {url.removeprefix(SITE): page for url, page in exported(graph, collection).items()}

    return imported


def test_a_posts_text_is_all_that_it_says_and_nothing_of_the_template(imported, cypher):
    recipe = POSTS[0]._replace(paragraphs=[*POSTS[0].paragraphs, "</p><ul><li>2 leeks</li><li>1 quince</li></ul><p>"])
    pages = imported({recipe.path: blog.post_page(recipe, POSTS[-1])})
    assert pages[recipe.path]["text"].splitlines() == [recipe.title, *POSTS[0].paragraphs, "2 leeks", "1 quince"]
    for post in POSTS[1:]:
        assert pages[post.path]["text"].splitlines() == [post.title, *post.paragraphs]
    assert cypher("MATCH (w:Word) WHERE w.text IN ['umbrellas', 'licence', 'posted', 'quince'] RETURN w.text") == [
        ["quince"]
    ]


def test_a_catalogue_whose_entries_differ_only_in_names_and_numbers_keeps_its_text(graph, tmp_path):
    texts = {f"{topic}{size}.html": f"{words}, in size {size}" for topic, words in TOPICS.items() for size in range(10)}
    files = {path: blog.themed(path, f"<p>{text}</p>") for path, text in texts.items()}
    graph.add(write_site(tmp_path / "shop", files), base_url=SITE)
    assert {url.removeprefix(SITE): page["text"] for url, page in exported(graph).items()} == texts
    assert [cluster.size for cluster in graph.cluster().clusters] == [10, 10, 10]


def test_pages_saved_from_many_sites_are_each_read_alone(graph, tmp_path):
    def saved(number, post):
        head = f'<link rel="stylesheet" href="style.css"><link rel="canonical" href="https://s{number}.test/a">'
        related = f'<div class="related"><p>Subscribe to gazette{number} today, and never miss a bargain.</p></div>'
        return f"<html><head>{head}</head><body><article><p>{'</p><p>'.join(post.paragraphs)}</p></article>{related}"

    files = {f"{number}.html": saved(number, post) for number, post in enumerate(POSTS[:20])}
    graph.add(write_site(tmp_path / "saved", files), base_url=SITE)
    texts = sorted(page["text"].splitlines() for page in exported(graph).values())
    assert texts == sorted(post.paragraphs for post in POSTS[:20])


def test_a_menu_without_markup_leads_no_answer(imported, graph):
    pages = imported({path: blog.themed(path, f"<p>{path * 40}</p>") for path in blog.MENU})
    menu = {SITE + path for path in blog.MENU}
    assert menu <= set(pages[POSTS[0].path]["navigation_links"])
    assert menu.isdisjoint(row[2] for row in graph.query("authorities").rows)
    similar = graph.similar(SITE + POSTS[0].path, limit=2)
    for neighbours in (similar.cocited, similar.coupled):
        assert len(neighbours) == 2
        assert {neighbour.url for neighbour in neighbours} <= set(BY_TOPIC[0])


@pytest.mark.parametrize("k", [None, 3])
def test_listings_are_set_aside_and_the_posts_fall_into_their_topics(imported, graph, k):
    imported()
    run = graph.cluster(options=ClusterOptions(k=k))
    assert sorted(groups(run)) == BY_TOPIC
    assert set(run.unclustered) == LISTINGS
    assert set(run.unclustered.values()) == {"a listing of other pages"}


def test_each_kind_of_page_is_told(imported):
    short = POSTS[0]._replace(path="p/short.html", title="Frost", paragraphs=["The first frost came today."])
    feed = '<?xml version="1.0"?><rss><channel><title>Notebook</title><item>tulip compost</item></channel></rss>'
    pages = imported(
        {
            short.path: blog.post_page(short, POSTS[0]),
            "feed/index.html": feed,
            "photo.html": blog.post_page(POSTS[0]._replace(title="dsc-0042", paragraphs=["<img src=a.jpg>"]), POSTS[1]),
            "lost.html": NOT_FOUND,
            "wp-json/index.html": '{"name": "Notebook", "routes": ["tulip", "compost"]}',
        }
    )
    kinds = {path: page["kind"] for path, page in pages.items() if page["kind"] != "content"}
    others = {"feed/index.html": "feed", "photo.html": "stub", "lost.html": "missing", "wp-json/index.html": "feed"}
    assert kinds == dict.fromkeys(blog.listings(POSTS), "listing") | others


def test_tag_pages_of_one_dated_link_each_are_listings(imported):
    def tag_page(post):
        return blog.themed("Tag", f'<ul class="k"><li>May 3, 2021 <a href="/{post.path}">{post.title}</a></li></ul>')

    tags = {f"tag/{number}.html": tag_page(post) for number, post in enumerate(POSTS)}
    pages = imported(tags)
    assert {pages[path]["kind"] for path in tags} == {"listing"}


def test_many_notices_that_a_post_has_moved_are_stubs(imported):
    moved = [post._replace(path=f"old/{post.path}", paragraphs=["This post has moved."]) for post in POSTS[:6]]
    pages = imported({post.path: blog.post_page(post, POSTS[0]) for post in moved})
    assert {pages[post.path]["kind"] for post in moved} == {"stub"}


def test_readers_comments_are_not_the_posts_text_but_a_section_about_comments_is(imported):
    comments = '<div id="comments"><ol><li class="comment">Buy my pills</li></ol></div>'
    section = '<section id="comments"><p>A comment begins with a hash.</p></section>'
    changed = [
        post._replace(paragraphs=[post.paragraphs[0] + more])
        for post, more in zip(POSTS, (comments, section), strict=False)
    ]
    pages = imported({post.path: blog.post_page(post, POSTS[5]) for post in changed})
    assert "pills" not in pages[POSTS[0].path]["text"]
    assert "hash" in pages[POSTS[1].path]["text"]


def test_a_link_to_a_page_that_says_not_found_is_broken(graph, serve):
    post = POSTS[0]._replace(paragraphs=[*POSTS[0].paragraphs, 'See <a href="/gone.html">this</a> for more.'])
    files = blog.blog(POSTS) | {post.path: blog.post_page(post, POSTS[-1]), "gone.html": NOT_FOUND}
    files |= {path: blog.themed(path, f"<p>{path * 40}</p>") for path in blog.MENU}
    site = serve({f"/{path}": page for path, page in files.items()})
    graph.add(site.url + "/index.html", crawl=CrawlOptions(delay=0))
    assert [row[2] for row in graph.query("broken_links").rows] == [site.url + "/gone.html"]


def test_the_user_overrules_a_kind_by_pattern(imported, graph):
    imported()
    run = graph.cluster(subset=Subset(content=["*/t/*"], listings=["*/p/0.html"]))
    tags = {url for url in LISTINGS if "/t/" in url}
    assert set(run.unclustered) == LISTINGS - tags | {SITE + "p/0.html"}
    with pytest.raises(InputError, match="--listing"):
        graph.cluster(subset=Subset(listings=["*"]))


def test_a_site_added_in_steps_ends_as_one_import_would(imported, graph, tmp_path):
    files = list(blog.blog(POSTS).items())
    for step, some in enumerate([files[:3], files[3:20], files[20:]]):
        graph.add(write_site(tmp_path / f"step{step}", dict(some)), base_url=SITE, collection="steps")
    imported()
    assert exported(graph, "steps") == exported(graph, "blog")
    assert graph.stats("steps").views == graph.stats("blog").views


def test_a_new_line_in_the_template_changes_no_pages_text(imported):
    before = imported()
    notice = '<div class="c">Closed for the holidays, and back when the swallows are.</div><div class="c">'
    after = imported({path: page.replace('<div class="c">', notice) for path, page in blog.blog(POSTS).items()})
    assert after == before


def test_a_tag_carries_a_post_whose_words_say_nothing_and_a_month_does_not(imported, graph):
    vague = POSTS[1]._replace(path="p/vague.html", title="Thoughts", paragraphs=[" ".join(blog.FILLER * 3)])
    imported({vague.path: blog.post_page(vague, POSTS[0])} | blog.listings([*POSTS, vague]))
    run = graph.cluster(options=ClusterOptions(k=3))
    explained = graph.explain(SITE + vague.path)
    assert SITE + POSTS[1].path in run.cluster(explained.cluster).pages
    assert list(explained.in_links) == list(explained.out_links) == [SITE + "t/sailing.html"]
