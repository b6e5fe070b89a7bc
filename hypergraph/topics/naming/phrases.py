"""The phrases of up to four words that several pages have in their titles, keywords or openings."""

from collections import Counter

import numpy as np

from hypergraph.clustering.matrices import binary, top_entries
from hypergraph.clustering.weighting import document_frequency
from hypergraph.model.arrays import Floats, Ints, Matrix
from hypergraph.topics.naming.candidates import Candidates, Source, covering
from hypergraph.topics.naming.terms import Role, Terms

# A phrase is wholly true of a page that has it in its title or keywords. Otherwise these add up.
IN_OPENING, _IN_MAIN_WORDS = 0.5, 0.4
_MAIN_WORDS = 15  # of a page, by tf-idf
# The worth of a phrase by the number of its words, beside a name that the authors gave: if two titles have it, and if not.
_TITLED, _UNTITLED = np.array([0.7, 0.8, 0.8, 0.7]), np.array([0.4, 0.5, 0.45, 0.4])
_NOUN_ENDINGS = (
    0.6  # a noun ends its phrase at least this often, beside the mean word; an adjective or a verb seldom does
)
_SPELLINGS = 40  # that are looked at


def phrases(terms: Terms, words: Matrix, stems: list[str]) -> Candidates:
    """`words` has the pages' tf-idf, with a column for each of the `stems`."""
    starts, lengths, numbers = _uses(terms)
    order, uses = np.argsort(numbers, kind="stable"), np.bincount(numbers)
    firsts = np.cumsum(uses) - uses
    pages, shape = terms.pages[starts], (words.shape[0], len(uses))
    in_title = terms.in_title[starts]
    anywhere, in_titles = covering(pages, numbers, shape), covering(pages[in_title], numbers[in_title], shape)
    about = _about(terms, binary(top_entries(words, _MAIN_WORDS)), stems, starts, lengths, numbers)
    sizes = lengths[order[firsts]] - 1
    worth = np.where(document_frequency(in_titles) > 1, _TITLED[sizes], _UNTITLED[sizes])
    worth *= _TITLED.max() / worth.max(initial=_UNTITLED.max())  # pages without titles have nothing better
    worth *= _nounness(terms.roles[starts + lengths], numbers)

    def text_of(number: int) -> str:
        its = order[firsts[number] : firsts[number] + uses[number] : uses[number] // _SPELLINGS + 1]
        return _spelling(Counter(map(terms.text, starts[its].tolist(), lengths[its].tolist(), strict=True)))

    matrix = (IN_OPENING * anywhere + _IN_MAIN_WORDS * about).maximum(in_titles).tocsr()
    return Candidates(Source.PHRASE, matrix, worth, text_of)


def _uses(terms: Terms) -> tuple[Ints, Ints, Ints]:
    """For each use of a phrase: where it starts, its length, and a number that its other uses share."""
    starts = np.flatnonzero(terms.roles <= Role.MODIFIER)
    numbers, taken = np.zeros(len(starts), np.intp), 0
    found = []
    for length in range(1, len(_TITLED) + 1):
        goes_on = terms.roles[starts + length - 1] <= Role.JOINER
        starts = starts[goes_on]
        longer = numbers[goes_on] * len(terms.stem_numbers) + terms.stems[starts + length - 1]
        _, numbers, uses = np.unique(longer, return_inverse=True, return_counts=True)
        starts, numbers = starts[uses[numbers] > 1], numbers[uses[numbers] > 1]
        is_whole = terms.roles[starts + length - 1] == Role.NOUN
        found.append((starts[is_whole], np.full(is_whole.sum(), length), numbers[is_whole] + taken))
        taken += len(uses)
    starts, lengths, numbers = map(np.concatenate, zip(*found, strict=True))
    return starts, lengths, np.unique(numbers, return_inverse=True)[1]


def _about(terms: Terms, main: Matrix, stems: list[str], starts: Ints, lengths: Ints, numbers: Ints) -> Matrix:
    """(pages, phrases): one if a single word is a main word of the page, or if a phrase that it has holds one."""
    entries, count = main.tocoo(), len(terms.stem_numbers)
    of_entries = np.array([terms.stem_numbers.get(stem, -1) for stem in stems], np.intp)[entries.col]
    pages, main_stems = entries.row[of_entries >= 0].astype(np.intp), of_entries[of_entries >= 0]
    so_far = np.cumsum(np.concatenate([[0], np.isin(terms.pages * count + terms.stems, pages * count + main_stems)]))
    holds_one = so_far[starts + lengths] > so_far[starts]
    alone = np.full(count, -1)  # the phrase that is only that stem
    alone[terms.stems[starts[lengths == 1]]] = numbers[lengths == 1]
    is_phrase = alone[main_stems] >= 0
    having, phrases_of_one = terms.pages[starts[holds_one]], alone[main_stems[is_phrase]]
    rows = np.concatenate([having, pages[is_phrase]])
    columns = np.concatenate([numbers[holds_one], phrases_of_one])
    return covering(rows, columns, (main.shape[0], int(numbers.max(initial=-1)) + 1))


def _nounness(next_roles: Ints, numbers: Ints) -> Floats:
    """Up to 1 for each phrase, from the roles of the terms that follow its uses."""
    is_ending = np.isin(next_roles, (Role.JOINER, Role.BREAK))
    expected = np.bincount(numbers) * _NOUN_ENDINGS * is_ending.sum() / max(len(numbers), 1)
    return np.asarray((np.bincount(numbers, is_ending) + 1) / (expected + 1)).clip(max=1)


def _spelling(uses: Counter[str]) -> str:
    """The commonest, but a plural unless it is rare."""
    return max(uses, key=lambda text: uses[text] * (4 if text.endswith("s") else 1))
