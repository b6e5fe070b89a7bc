"""From all of a collection's records to its papers: each work once, with its citations as links."""

import re
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain

import msgspec
from more_itertools import first, map_reduce

from hypergraph.model.authors import surname_of
from hypergraph.model.counts import count
from hypergraph.model.records import Address, Content, Document, Metadata, Record, Redirect, Remark, link_to
from hypergraph.parsing.counting import digest_of
from hypergraph.parsing.dois import doi_in
from hypergraph.parsing.urls import address_of
from hypergraph.sources.literature.identifiers import address_for
from hypergraph.sources.literature.matching import Matcher, Work, folded
from hypergraph.sources.literature.record import Entry, Export
from hypergraph.sources.literature.references import Mention, read_reference

_DESCRIBING = "date authors type venue volume issue pages times_cited".split()


class Papers:
    """`stored` has the packed records of the papers that the collection has, so that batches end as one export would."""

    def __init__(self, exports: Sequence[Export], stored: Mapping[Address, bytes]) -> None:
        self._messages = [message for export in exports for message in export.messages]
        self._given = [entry for export in exports for entry in export.entries]
        self._earlier = {address: _unpacked(packed) for address, packed in stored.items()}
        self._edits = _edits(self._given, chain(*self._earlier.values()))
        entries = (self._edits.get(entry, entry) for entry in chain(self._given, *self._earlier.values()))
        self._matcher = Matcher()
        in_order = sorted(
            dict.fromkeys(entries), key=lambda entry: (-len(entry.identifiers), entry.identifiers, entry.title)
        )
        self._work_of = {entry: self._matcher.work_of(_mention(entry), is_record=True) for entry in in_order}
        self._entries = map_reduce(in_order, self._work_of.__getitem__)
        self._urls = _paper_urls(self._entries)

    def __iter__(self) -> Iterator[Document | Record]:
        yield from self._messages
        if (papers := len({self._work_of[entry] for entry in self._given})) < len(self._given):
            yield Remark(f"The {len(self._given):,} records are of {count(papers, 'different paper')}.")
        cited, usual = self.cited_works()
        if vague := sum(text not in cited for entry in self._given for text in entry.references):
            yield Remark(f"References that give only a year or a journal were left out: {vague:,}.")
        outside = {work: mention for work, mention in usual.items() if not work.has_record}
        urls = self._urls | {work: _outside_url(work, mention) for work, mention in outside.items()}
        named = ((urls[work], mention.name) for work, mention in outside.items())
        names = dict(sorted(named, key=lambda pair: len(pair[1])))  # "RCoreTeam" gives way to "R Core Team"
        for work, entries in self._entries.items():
            targets = dict.fromkeys(
                urls[cited[text]] for entry in entries for text in entry.references if text in cited
            )
            yield Document(self._urls[work], _content(work, entries, list(targets), names))
        taken = {address_of(url).key for url in map(self._urls.__getitem__, self._entries)}
        for address, entries in self._earlier.items():
            if address.key not in taken:  # another export has shown that it has a DOI, or is another paper
                yield Redirect(address, address_of(self._urls[self._work_of[self._edits.get(entries[0], entries[0])]]))

    def cited_works(self) -> tuple[dict[str, Work], dict[Work, Mention]]:
        """The work of each reference as it is written, unless that is too vague; and how each work is usually cited."""
        uses = Counter(chain.from_iterable(entry.references for entry in self._work_of))
        mentions = {text: read_reference(text) for text in uses}
        venues = {one.venue.lower() for one in mentions.values() if one.volume}
        usable = (text for text, mention in mentions.items() if not mention.is_vague(venues))

        def precedence(text: str) -> tuple[int, str]:
            mention = mentions[text]
            known = (mention.identifiers, mention.title, mention.page, mention.volume)
            lacks = sum(weight for weight, part in zip((8, 4, 2, 1), known, strict=True) if not part)
            return (lacks << 32) - uses[text], text

        works = {text: self._matcher.work_of(mentions[text]) for text in sorted(usable, key=precedence)}
        # The usual spelling names a work, and comes last.
        by_use = sorted(works, key=lambda text: (bool(mentions[text].author), bool(mentions[text].title), uses[text]))
        return works, {works[text]: mentions[text] for text in by_use}


def _content(work: Work, entries: list[Entry], targets: list[str], names: Mapping[str, str]) -> Content:
    """`names` are those of the works outside the collection, by URL."""
    paper = _merged(entries)
    keywords = "; ".join(paper.keywords)
    doi = first((name.removeprefix("doi:") for name in work.identifiers if name.startswith("doi:")), "")
    described = {name: getattr(paper, name) for name in _DESCRIBING}
    return Content(
        title=paper.title,
        text=f"{paper.abstract}\n{keywords}".strip(),
        links=list(map(link_to, targets)),
        metadata=Metadata(description=paper.abstract, keywords=keywords, doi=doi, **described),
        identifiers=frozenset(targets),
        link_titles={url: names[url] for url in targets if url in names},
        sources=zlib.compress(msgspec.msgpack.encode(sorted(entries, key=msgspec.msgpack.encode)), level=1),
    )


def _edits(given: list[Entry], earlier: Iterable[Entry]) -> dict[Entry, Entry]:
    """The new state of each earlier record that its file now has otherwise.

    One that is gone from its file stays: a database gives every batch that one downloads the same name.
    """
    unchanged = set(earlier)
    changed = unchanged - set(given)
    by_sign = {sign: entry for entry in given if entry not in unchanged for sign in _signs(entry)}
    return {old: new for old in changed if (new := first(filter(None, map(by_sign.get, _signs(old))), None))}


def _signs(entry: Entry) -> Iterator[object]:
    """By which an edited record is known again."""
    if entry.identifiers:
        yield entry.file, entry.identifiers
    yield entry.file, entry.title, entry.authors, entry.date, entry.volume, entry.issue, entry.pages


def _unpacked(packed: bytes) -> list[Entry]:
    return msgspec.msgpack.decode(zlib.decompress(packed), type=list[Entry])


def _mention(entry: Entry) -> Mention:
    author, page = surname_of(first(entry.authors, "")), re.split("[-–]", entry.pages)[0].strip()
    return Mention(entry.identifiers, author, entry.date[:4], entry.title, entry.venue, entry.volume, page)


def _merged(entries: list[Entry]) -> Entry:
    """Each field is from the fullest record that has it."""
    if len(entries) == 1:
        return entries[0]
    fullest = sorted(entries, key=lambda entry: (-len(entry.references), -len(entry.abstract)))
    values = {
        name: first(filter(None, (getattr(entry, name) for entry in fullest)), getattr(fullest[0], name))
        for name in Entry.__struct_fields__
    }
    values["times_cited"] = max((entry.times_cited for entry in entries if entry.times_cited is not None), default=None)
    return Entry(**values)


def _paper_urls(papers: Mapping[Work, list[Entry]]) -> dict[Work, str]:
    """A paper without an identifier has the address that its record gives, unless another has that too."""
    given = {work: _merged(entries).url for work, entries in papers.items() if not work.identifiers}
    uses = Counter(given.values())
    usable = {work: url for work, url in given.items() if uses[url] == 1 and _is_address(url) and not doi_in(url)}
    made_up = {work: _made_up_url(work.first, papers[work][0].issue) for work in given}
    return made_up | usable | {work: address_for(work.identifiers) for work in papers if work.identifiers}


def _outside_url(work: Work, usual: Mention) -> str:
    return address_for(work.identifiers) if work.identifiers else _made_up_url(usual)


def _is_address(url: str) -> bool:
    try:
        return bool(address_of(url))
    except ValueError:
        return False


def _made_up_url(mention: Mention, issue: str = "") -> str:
    """As in work:chao-1992-3f9a1c27d0."""
    digest = digest_of(folded(mention.name + issue))[:10]
    return "work:" + "-".join(filter(None, [folded(mention.author)[:20], mention.year, digest]))
