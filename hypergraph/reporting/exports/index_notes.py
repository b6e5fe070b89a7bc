"""A Markdown note for each topic. No note that the user wrote or changed is ever touched."""

import logging
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from hypergraph.errors import InputError
from hypergraph.model.records import OWN_NOTE
from hypergraph.model.runs import Cluster, PageRef, Run, parent_of
from hypergraph.parsing.counting import digest_of
from hypergraph.reporting.output import text_output

_HEAD = re.compile(rf"---\n{OWN_NOTE}: (\w+)-(\w+)\n---\n")
_NOT_IN_A_NAME = re.compile(r'[\\/:*?"<>|#^\[\]\x00-\x1f]')
_NOT_IN_A_WIKILINK = re.compile(r"[|#^\[\]\n]")
_MARKUP = re.compile(r"[\\`*_\[\]<>#|$~%&=!{}]")
_NAME_CHARACTERS = 60

_log = logging.getLogger("hypergraph")


def write_index_notes(run: Run, topics: Sequence[Cluster], folder: Path, *, is_whole: bool) -> None:
    """If it `is_whole`, the notes of topics that are gone are removed."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"Cannot write the notes into {folder}: it is a file. Name a folder.")
    folder.mkdir(parents=True, exist_ok=True)
    owner = digest_of(run.collection)[:8]
    ours = {file for file in folder.glob("*.md") if _is_untouched(file, owner)}
    written = [topic for top in topics for topic in (top, *top.descendants)]
    notes = _Notes(run, {topic.path: _name(topic) for topic in written})
    for topic in written:
        file, body = folder / f"{notes.names[topic.path]}.md", notes.body(topic)
        if file.exists(follow_symlinks=False) and not _is_untouched(file, owner):
            _log.warning("%s is yours, or you have changed it, so it was left as it is.", file)
            continue
        ours = {other for other in ours if not (file.exists() and other.samefile(file))}
        with text_output(file) as output:
            output.write(f"---\n{OWN_NOTE}: {owner}-{digest_of(body)[:16]}\n---\n{body}")
    for file in ours if is_whole else ():
        file.unlink()


class _Notes:
    def __init__(self, run: Run, names: Mapping[str, str]) -> None:
        self._run, self.names = run, names

    def body(self, topic: Cluster) -> str:
        return "\n\n".join(self._paragraphs(topic)) + "\n"

    def _paragraphs(self, topic: Cluster) -> Iterator[str]:
        yield f"# {_escaped(topic.label)}"
        if parent := self.names.get(parent_of(topic.path)):
            yield f"Part of {self._topic_link(parent, self._run.cluster(parent_of(topic.path)))}."
        if topic.start:
            yield f"Start with {self._link(topic.start)} ({topic.start_reason})."
        if topic.keywords:
            yield f"Keywords: {_escaped(', '.join(topic.keywords))}."
        for child in topic.children:
            yield f"## {self._topic_link(self.names[child.path], child)}"
            yield self._list(child)
        if not topic.children:
            yield self._list(topic)

    def _list(self, topic: Cluster) -> str:
        return "\n".join(f"- {self._link(member)}" for member in topic.members)

    def _topic_link(self, name: str, topic: Cluster) -> str:
        return f"[{_escaped(topic.label)}]({quote(name)}.md)"

    def _link(self, page: PageRef) -> str:
        """A wikilink holds wherever in the vault the folder is put."""
        member = self._run.member(page.url)
        title, path = self._run.name_of(page) or page.url, member.path if member else None
        if path and not _NOT_IN_A_WIKILINK.search(path) and not _MARKUP.search(title.replace("&", "").replace("_", "")):
            name = path.removesuffix(".md")
            return f"[[{name}]]" if name == title else f"[[{name}|{title}]]"
        address = quote(f"/{path}") if path else quote(page.url, safe="%/:?=&@,;+")
        return f"[{_escaped(title)}]({address})" if path or page.url.startswith(("http", "file:")) else _escaped(title)


def _name(topic: Cluster) -> str:
    label = " ".join(_NOT_IN_A_NAME.sub(" ", unicodedata.normalize("NFC", topic.label)).split())
    return f"{topic.path} {label[:_NAME_CHARACTERS]}".rstrip(". ")


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _is_untouched(file: Path, owner: str) -> bool:
    """Whether it is as an export of that collection left it."""
    if not file.is_file() or file.is_symlink():
        return False
    text = file.read_text("utf-8", errors="replace")
    head = _HEAD.match(text)
    return head is not None and head.groups() == (owner, digest_of(text[head.end() :])[:16])
