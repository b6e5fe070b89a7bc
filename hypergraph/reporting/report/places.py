"""The pages that a report refers to, under names that may be handed on."""

from hypergraph.model.runs import PageRef, Run
from hypergraph.parsing.local import LocalNames
from hypergraph.parsing.secrets import Secrets
from hypergraph.parsing.urls import is_web


class Places:
    """A report names no folder of this machine, and no secret from the URL of its `source`."""

    def __init__(self, run: Run, local: LocalNames, source: str) -> None:
        self.urls: list[str] = []
        self.titles: list[str] = []
        self._run = run
        self._places: dict[str, int] = {}  # by the real URL
        self._local, self._secrets = local, Secrets([source] if is_web(source) else [])

    def of(self, url: str, title: str | None = None) -> int:
        """A new page gets the next place."""
        if url not in self._places:
            self._places[url] = len(self.urls)
            self.urls.append(self.shown(self._secrets.url(url)))
            self.titles.append(self.shown(self._run.name_of(PageRef(url, title or ""))))
        return self._places[url]

    def shown(self, text: str) -> str:
        return self._local.relative(self._secrets.text(text))
