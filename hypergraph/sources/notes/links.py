"""Which note a link means."""

import mimetypes
import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable

from hypergraph.model.records import NOTE_SUFFIXES

_INDEXES = ("index", "readme", "_index")
_ATTACHMENTS = (".pdf", ".canvas", ".base", ".excalidraw", ".docx", ".xlsx", ".pptx")


def is_note(name: str) -> bool:
    return name.lower().endswith(NOTE_SUFFIXES)


def without_suffix(path: str) -> str:
    return path.rpartition(".")[0] if is_note(path) else path


def is_attachment(name: str) -> bool:
    """By its suffix, for a name that no note has."""
    return name.lower().endswith(_ATTACHMENTS) or mimetypes.guess_file_type(name)[0] is not None


class NoteIndex:
    """Notes by their paths within the folder, which is called `root_name`."""

    def __init__(self, root_name: str) -> None:
        self._root_name = _folded(root_name)
        self._by_path: dict[str, str] = {}
        self._by_name: defaultdict[str, list[str]] = defaultdict(list)  # their folded paths
        self._by_slug: dict[str, str] = {}

    def add(self, path: str, other_names: Iterable[str]) -> None:
        """`other_names` are such as its aliases and its title."""
        key = _folded(path)
        folder, name = posixpath.split(key)
        self._by_path.setdefault(key, path)
        self._by_name[name].append(key)
        headed = [folder, posixpath.basename(folder)] if name in _INDEXES else []
        for other in [key, name, *headed, *other_names]:
            self._by_slug.setdefault(_slug(other), path)

    def find(self, target: str, source: str, *, is_wiki: bool) -> str | None:
        """As Obsidian would, from the note at the path `source`. Where that finds none, as a site generator would."""
        name, folder = _folded(target), posixpath.dirname(_folded(source))
        relative, from_root = posixpath.normpath(posixpath.join(folder, name)).lstrip("/"), name.strip("/")
        is_relative = not is_wiki or name.startswith(("./", "../"))
        exact = [relative, from_root] if is_relative else [from_root]
        if found := next(filter(None, map(self._by_path.get, exact)), None) or self._nearest(name, folder):
            return found
        return next(
            filter(None, (self._by_slug.get(_slug(place)) for place in self._as_served(name, source, exact))), None
        )

    def _nearest(self, name: str, folder: str) -> str | None:
        """Of the notes whose paths end so: one beneath the source's folder, and then the one with the shortest path."""
        endings = [key for key in self._by_name.get(posixpath.basename(name), []) if f"/{key}".endswith(f"/{name}")]
        best = min(endings, key=lambda key: (not key.startswith(f"{folder}/"), len(key), key), default=None)
        return self._by_path[best] if best else None

    def _as_served(self, name: str, source: str, exact: list[str]) -> list[str]:
        """A note is served as a folder, and the folder of notes may be only a part of the site."""
        first, _, rest = name.strip("/").partition("/")
        below = [rest] if first == self._root_name or ("/" in rest and first not in (".", "..")) else []
        from_its_page = posixpath.normpath(posixpath.join(_folded(source), name))
        return [place.removesuffix(".html") for place in [*exact, from_its_page, *below]]


def _folded(path: str) -> str:
    return unicodedata.normalize("NFC", without_suffix(path.strip())).lower()


def _slug(path: str) -> str:
    """Docusaurus leaves the numbers that order its files out of their addresses."""
    return re.sub(r"[\s_-]+", "-", re.sub(r"(^|/)\d{1,3}[-_](?=\D)", r"\1", _folded(path))).strip("/").removeprefix(".")
