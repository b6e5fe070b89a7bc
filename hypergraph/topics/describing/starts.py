"""The page of each topic to read first. Each member collects points for several signs, and the largest is its reason."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from hypergraph.clustering.matrices import inverse
from hypergraph.graph.saving import Start
from hypergraph.model.arrays import Floats, Ints
from hypergraph.model.details import NOUNS
from hypergraph.topics.describing.family import Family
from hypergraph.topics.naming.folders import folder_headed_by
from hypergraph.topics.naming.wording import Wording

# The most points for each sign. The page whose words are most typical has 1.
_FOLDER, _INDEX, _NAMESAKE, _CITED, _FIRST, _OPENING = 3.0, 2.0, 1.0, 1.2, 1.2, 0.7
# For a word of the name, the fewest folders and the most words, which are never given as a reason.
_ON_SUBJECT, _SHALLOW, _LONG = 0.3, 0.3, 0.5
_OTHER_OPENING = 0.25  # the share of its points for an introduction to something else
_LEAST_REASON = 0.3
_WELL_CITED = 10  # times. Fewer earn only a part of the points
_LEAST_LISTED = 3  # pages, for an index
# As in "4.12. Locks" and "Lesson 2", but not in "Release 3.1" or a date.
_NUMBER = re.compile(r"(?:^(?:\d+\.)+|(?<![\w.-]))(\d{1,2})(?![\w-]|\.\d|,? (?:\w+ )?\d{4})")
_OPENER = re.compile(
    r"\b(?:intro|introduction|introducing|overview|getting started|get started|quick ?start|basics|beginner|primer|welcome"
    r"|what (?:is|are)|survey|part (?:1|i|one)|einführung|überblick|introducción|introduzione)\b"
    r"|\(1\)|[(（]一[)）]|入门|入門|简介|介绍|概述|概要|综述|개요|기초",
    re.IGNORECASE,
)


class Title(NamedTuple):
    subject: frozenset[str]  # its stems, but for its words of introduction
    is_opener: bool  # it has such words
    number: int  # in a series, or -1


def read_titles(titles: Iterable[str], wording: Wording) -> dict[str, Title]:
    """Once for a run, as a page is looked at on every level."""
    read = {}
    for title in set(titles):
        bare = wording.site_name.removed_from(title)
        rest, openers = _OPENER.subn("", bare)
        number = _NUMBER.search(bare)
        read[title] = Title(wording.stems(rest), bool(openers), int(number[1]) if number else -1)
    return read


def starts_of(family: Family, names: list[frozenset[str]], read: Mapping[str, Title]) -> list[Start]:
    """One for each topic of the family. `names` are the stems of theirs."""
    labels, pages = family.labels, family.pages
    titles = [read[page.title] for page in pages]
    links = family.features.content_links[family.rows][:, family.rows].tocoo()
    is_inside = labels[links.row] == labels[links.col]
    citing = np.bincount(links.col[is_inside], minlength=len(pages))
    listed = np.bincount(links.row[is_inside], minlength=len(pages))
    likeness = _likeness(titles, names, labels)
    if family.features.material == "papers":
        signs = _signs_of_papers(family, citing)
    else:
        signs = _signs_of_pages(family, titles, likeness, citing, listed)
    typical = _of_the_best(family.fit.word_cosine if family.torus.present.words else family.fit.similarity, labels)
    depths = np.array([folder_headed_by(page.url).count("/") for page in pages])
    is_shallow = (_of_the_best(1 / depths, labels) == 1) & (family.features.material != "papers")
    points = typical + np.sum(list(signs.values()), axis=0) + _ON_SUBJECT * (likeness > 0) + _SHALLOW * is_shallow
    points += _LONG * _of_the_best(np.sqrt(np.diff(family.counts.words.indptr)), labels) - family.is_off_topic / 2
    starts, noun = [], NOUNS[family.features.material]
    for number in range(len(names)):
        place = int(np.where(labels == number, points.round(5), -1).argmax())
        reason = max(signs, key=lambda sign: signs[sign][place])
        if signs[reason][place] < _LEAST_REASON:
            reason = f"the most typical {noun}" if typical[place] == 1 else f"a typical {noun}"
        page = pages[place]
        starts.append(
            Start(
                page.key,
                page.url,
                page.title,
                reason.format(listed=listed[place], citing=citing[place], times=page.times_cited, noun=noun),
            )
        )
    return starts


def _signs_of_pages(
    family: Family, titles: list[Title], likeness: Floats, citing: Ints, listed: Ints
) -> dict[str, Floats]:
    """Each page's points, under the reason for them. `citing` and `listed` count its links within its topic."""
    labels = family.labels
    targets = np.diff(family.features.out_links.content.indptr)[family.rows]
    is_opener, is_bare = np.array([(title.is_opener, not title.subject) for title in titles]).T
    namesakes = _NAMESAKE * likeness**2
    openers = _OPENING * np.where((likeness > 0) | is_bare, 1, _OTHER_OPENING) + namesakes
    return {
        "the index of its section": _FOLDER * _coverage(*_in_folders(family), labels),
        "it links to {listed} of the topic's {noun}s": _INDEX * _coverage(listed, targets, labels),
        "its title is the topic": np.where(is_opener, 0, namesakes),
        "{citing} of the topic's {noun}s link to it": _CITED * _of_the_best(np.maximum(citing - 1, 0), labels, least=4),
        "the first of a series": _FIRST * _firsts(titles, labels),
        "an introduction, by its title": np.where(is_opener, openers, 0),
    }


def _signs_of_papers(family: Family, citing: Ints) -> dict[str, Floats]:
    times = np.array([page.times_cited or 0 for page in family.pages])
    return {
        "{citing} of the topic's papers cite it": _CITED
        * _of_the_best(np.maximum(citing - 1, 0), family.labels, least=4),
        "cited {times:,} times": _CITED * _of_the_best(times, family.labels, least=_WELL_CITED),
        "a review": _OPENING * family.is_review,
    }


def _coverage(inside: Ints, everywhere: Ints, labels: Ints) -> Floats:
    """The squared F-score of each page's group, of which `inside` pages are in its topic."""
    return np.where(inside >= _LEAST_LISTED, 2 * inside / (everywhere + np.bincount(labels)[labels]), 0) ** 2


def _in_folders(family: Family) -> tuple[Ints, Ints]:
    """For each page, how many in the folder that it heads are in its topic, and how many in all."""
    urls, labels = [page.url for page in family.pages], family.labels  # in order
    inside, everywhere = np.zeros_like(labels), np.zeros_like(labels)
    for place, folder in enumerate(map(folder_headed_by, urls)):
        first, end = bisect_left(urls, folder), bisect_left(urls, folder + "\U0010ffff")
        if end - first >= _LEAST_LISTED:
            inside[place], everywhere[place] = np.count_nonzero(labels[first:end] == labels[place]), end - first
    return inside, everywhere


def _firsts(titles: list[Title], labels: Ints) -> Floats:
    """For a page whose title has the number 1: the share of its topic's titles that have a higher one."""
    numbers = np.array([title.number for title in titles])
    shares = np.bincount(labels, numbers > 1) / np.bincount(labels)
    return np.where(numbers == 1, shares[labels], 0)


def _likeness(titles: list[Title], names: list[frozenset[str]], labels: Ints) -> Floats:
    """Each title's Jaccard index with its topic's name."""
    pairs = ((title.subject, names[label]) for title, label in zip(titles, labels.tolist(), strict=True))
    return np.array([len(subject & name) / max(len(subject | name), 1) for subject, name in pairs])


def _of_the_best(values: Floats | Ints, labels: Ints, least: float = 0) -> Floats:
    """Each page's value as a share of the highest in its topic, or of `least` if that is higher."""
    best = np.full(labels.max() + 1, least, np.float64)
    np.maximum.at(best, labels, values)
    shares: Floats = values * inverse(best)[labels]
    return np.where(values == best[labels], 1, shares)
