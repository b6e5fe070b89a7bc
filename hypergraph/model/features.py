"""What a clustering is made from: pages, and their counts in the three views. None of it needs a database."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from statistics import mode

import numpy as np
from scipy import sparse

from hypergraph.model.arrays import Flags, Ints, Matrix
from hypergraph.model.counted import Uses
from hypergraph.model.details import Material
from hypergraph.model.runs import PageRef
from hypergraph.model.stored import StoredPage
from hypergraph.model.views import Links, Views


@dataclass(frozen=True)
class Counts:
    """All that the clustering layer sees of n pages: a row for each in every view."""

    views: Views[Matrix]
    filed: Links[Flags]  # for each column, whether its links are the site's filing, and not mentions in prose
    languages: Ints  # a number that the pages of one language share

    @property
    def size(self) -> int:
        return self.views.words.shape[0]

    def of_pages(self, rows: Ints) -> Counts:
        return Counts(self.views.map(lambda view: view[rows]), self.filed, self.languages[rows])

    def with_columns(self, columns: Views[Ints]) -> Counts:
        filed = Links(self.filed.out_links[columns.out_links], self.filed.in_links[columns.in_links])
        return Counts(
            self.views.combine(columns, lambda view, kept: view[:, kept].sorted_indices()), filed, self.languages
        )


@dataclass(frozen=True)
class WordView:
    """The counts of words, with a column for each stem that two pages or more have."""

    counts: Matrix
    stems: list[str]
    words: list[str]  # each stem's most frequent form

    @classmethod
    def of_forms(cls, counts: Matrix, stems: Sequence[str], forms: Sequence[str]) -> WordView:
        """Add up the columns of `counts` that have one stem. Column i counts `forms[i]`, whose stem is `stems[i]`."""
        commonest: dict[str, str] = {}
        for _, stem, form in sorted(zip((-counts.sum(axis=0)).tolist(), stems, forms, strict=True)):
            commonest.setdefault(stem, form)
        ordered = sorted(commonest, key=lambda stem: (commonest[stem], stem))
        column = {stem: position for position, stem in enumerate(ordered)}
        columns = np.array([column[stem] for stem in stems], np.int32)
        entries = (np.ones(len(stems), np.float32), columns, np.arange(len(stems) + 1))
        form_to_stem = sparse.csr_array(entries, shape=(len(stems), len(ordered)))
        by_stem = counts @ form_to_stem
        by_stem.sort_indices()  # or the order of the forms would change the rounding of later sums
        return cls(by_stem, ordered, [commonest[stem] for stem in ordered])

    @classmethod
    def of_uses(cls, uses: Uses, words: Sequence[tuple[str, str]], size: int, ignored: Iterable[str]) -> WordView:
        """For `size` pages. Each of the `words` is a text and its stem. `ignored` are stems. A page alone keeps all."""
        numbers: defaultdict[str, int] = defaultdict(count().__next__)
        stems = np.array([numbers[stem] for _, stem in words], np.int32)
        first, last = np.full(len(numbers), size, np.int32), np.full(len(numbers), -1, np.int32)
        np.minimum.at(first, stems[uses.words], uses.pages)
        np.maximum.at(last, stems[uses.words], uses.pages)
        is_kept = (first < last) | (size == 1)
        is_kept[[numbers[stem] for stem in ignored if stem in numbers]] = False
        is_used = np.bincount(uses.words, minlength=len(words)) > 0
        kept = np.flatnonzero(is_kept[stems] & is_used).tolist()
        counts = sparse.csr_array((uses.counts.astype(np.float32), (uses.pages, uses.words)), (size, len(words)))
        return cls.of_forms(counts[:, kept], [words[one][1] for one in kept], [words[one][0] for one in kept])

    def part(self, rows: Ints, columns: Ints) -> WordView:
        kept = columns.tolist()
        return WordView(self.counts[rows][:, columns], [self.stems[i] for i in kept], [self.words[i] for i in kept])


@dataclass(frozen=True)
class LinkView:
    """The counts of out-links or of in-links, with a column for each page that is at the other end of two or more."""

    counts: Matrix
    content: Matrix  # the same without the links that are only in navigation
    keys: list[str]
    pages: list[PageRef]
    rows: Ints  # for each column, that page's row, or -1 if it is outside the set
    gone: Flags  # for each column, whether that page was not found
    listings: Flags  # for each column, whether that page is a listing of the others

    @property
    def in_template(self) -> Flags:
        """For each column, whether most of its links are navigation. A page's link to itself is not counted."""
        loops = self.rows >= 0
        every, content = (
            np.bincount(view.indices, minlength=len(loops)) - loops for view in (self.counts, self.content)
        )
        return np.less(2 * content, every)

    def part(self, rows: Ints, columns: Ints) -> LinkView:
        new_rows = np.full(self.counts.shape[0] + 1, -1)  # the extra entry serves the row -1
        new_rows[rows] = np.arange(len(rows))
        kept = columns.tolist()
        return LinkView(
            counts=self.counts[rows][:, columns],
            content=self.content[rows][:, columns],
            keys=[self.keys[i] for i in kept],
            pages=[self.pages[i] for i in kept],
            rows=new_rows[self.rows[columns]],
            gone=self.gone[columns],
            listings=self.listings[columns],
        )


@dataclass(frozen=True)
class Features:
    """Every view has a row for each of the `pages`."""

    pages: list[StoredPage]
    words: WordView
    out_links: LinkView
    in_links: LinkView

    @cached_property
    def counts(self) -> Counts:
        views = Views(self.words.counts, self.out_links.counts, self.in_links.counts)
        filed = Links(self.out_links.in_template, self.in_links.in_template | self.in_links.listings)
        return Counts(views, filed, np.unique([page.language for page in self.pages], return_inverse=True)[1])

    @cached_property
    def material(self) -> Material:
        """What most of the pages are."""
        return mode(page.material for page in self.pages)

    @cached_property
    def links(self) -> Matrix:
        """(n, n): the links among the pages themselves."""
        return self._among_the_pages(self.out_links.counts)

    @cached_property
    def content_links(self) -> Matrix:
        """(n, n): the links among the pages, without those that are only in navigation."""
        return self._among_the_pages(self.out_links.content)

    def part(self, rows: Ints, columns: Views[Ints]) -> Features:
        return Features(
            [self.pages[row] for row in rows.tolist()],
            self.words.part(rows, columns.words),
            self.out_links.part(rows, columns.out_links),
            self.in_links.part(rows, columns.in_links),
        )

    def _among_the_pages(self, out_links: Matrix) -> Matrix:
        # None of these was pruned. The view counts each page as linking to itself, so one real link keeps its column.
        links, size = out_links.tocoo(), len(self.pages)
        targets = self.out_links.rows[links.col]
        keep = (targets >= 0) & (targets != links.row)
        return sparse.csr_array((links.data[keep], (links.row[keep], targets[keep])), shape=(size, size))
