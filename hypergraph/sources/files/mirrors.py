"""The folders that wget and HTTrack leave, and the URLs that their pages had."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import ada_url

from hypergraph.model.dates import iso_date
from hypergraph.model.records import Document, Record
from hypergraph.parsing.urls import is_web
from hypergraph.sources.files.folder import Folder, mirrored_site

_STAMP = re.compile(rb"<!-- Mirrored from (\S[^\r\n]*?) by HTTrack[^,>]*,?([^>]*)")
_STAMP_WITHIN = 4096  # bytes
_LOOKED_AT = 5  # pages


class Stamp(NamedTuple):
    url: str
    date: str


class HttrackMirror(Folder):
    """HTTrack renames its files, as `/?p=5` to `index1a2b.html`, and notes in each where it came from."""

    def __iter__(self) -> Iterator[Document | Record]:
        dates = dict(self._stamps.values())
        for item in super().__iter__():
            if isinstance(item, Document) and dates.get(item.url):
                item = replace(item, listing=replace(item.listing, fetched=dates[item.url]))
            yield item

    def url_of(self, file: Path) -> str:
        return self._stamps[file].url if file in self._stamps else super().url_of(file)

    @cached_property
    def _stamps(self) -> dict[Path, Stamp]:
        return {file: stamp for file in self.files if (stamp := _stamp_of(file))}


def sites_in(whole: Folder) -> list[Folder]:
    """For a folder without a base URL: itself, or its subfolders if it holds nothing but the hosts of a mirror."""
    tops = sorted({whole.root / file.relative_to(whole.root).parts[0] for file in whole.files})
    if (whole.root / "hts-cache").is_dir() or (whole.root / "hts-log.txt").is_file():
        tops = [top for top in tops if top.is_dir()] or tops  # the index beside them is HTTrack's own
    elif is_web(whole.base) or not all(top.is_dir() and mirrored_site(top) for top in tops):
        return [_with_its_urls(whole)]
    return [_with_its_urls(Folder(top, place=whole.place / top.name)) for top in tops if top.is_dir()] or [whole]


def _with_its_urls(folder: Folder) -> Folder:
    for file in sorted(folder.files, key=lambda file: len(file.parts))[:_LOOKED_AT]:
        if stamp := _stamp_of(file):
            depth = len(file.relative_to(folder.root).parts) - 1
            return HttrackMirror(folder.root, ada_url.join_url(stamp.url, "./" + "../" * depth), place=folder.place)
    return folder


def _stamp_of(file: Path) -> Stamp | None:
    """It names no scheme, so that is guessed as it is from the name of a folder."""
    with suppress(OSError, ValueError), file.open("rb") as stream:
        if found := _STAMP.search(stream.read(_STAMP_WITHIN)):
            place = found[1].decode(errors="replace")
            site = mirrored_site(Path(place.partition("/")[0])) or "https:"
            url = place if is_web(place) else f"{site.partition(':')[0]}://{place}"
            return Stamp(ada_url.normalize_url(url), iso_date(found[2].decode(errors="replace")))
    return None
