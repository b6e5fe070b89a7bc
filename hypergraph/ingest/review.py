"""Judging an update before it is written: which of its answers are real, and whether it would cost too many pages."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from typing import NamedTuple

from hypergraph.errors import InputError
from hypergraph.graph.stored import Version
from hypergraph.model.records import EXCLUDED, Page, Record, Redirect, Removal, Skip, Unchanged
from hypergraph.parsing.counting import text_digest_of
from hypergraph.parsing.urls import skipped_address

_MANY_URLS = 3  # that come to have one body
_NOTICE_CHARACTERS = 1_000  # the most text that a notice in place of a page has
_SHRUNK = 0.2  # a page that keeps less of its text counts as lost
_FEW_PAGES = 2  # no more than this are lost in any ordinary update of a small collection
_A_WHOLE_SOURCE = 10  # lost pages, from which one source is protected though the collection has larger ones


class NewPage(NamedTuple):
    """What the review needs of a new page."""

    url: str
    title: str
    digest: str
    text_digest: str | None
    text_hash: int
    characters: int
    has_links: bool
    is_wall: bool
    is_own: bool  # a note or a paper, which no server can have put a notice in place of


class Loss(NamedTuple):
    page: Version
    cause: str


Answer = NewPage | Unchanged | Redirect | Removal | Skip


class Review:
    """Sees every record of an update. Only the last answer for each address counts."""

    def __init__(self) -> None:
        self.answers: dict[str, Answer] = {}

    def see(self, record: Record) -> None:
        match record:
            case Page(address=address, text=text):
                self.answers[address.key] = NewPage(
                    address.url,
                    record.title,
                    record.digest,
                    record.text_digest,
                    hash(text),
                    len(text),
                    bool(record.links),
                    record.is_wall,
                    bool(record.metadata.path or record.sources),
                )
            case Unchanged() | Removal() | Redirect(archived=False):
                self.answers[record.address.key] = record
            case Skip() if skipped := skipped_address(record):
                if record.gone or skipped.key not in self.answers:
                    self.answers[skipped.key] = record

    def changed(self, stored: list[Version]) -> set[str]:
        """The keys of the stored pages that another page would replace."""
        return {page.key for page in stored if _differs(self.answers[page.key], page)}

    def see_again(self, page: Page, text: str) -> None:
        """With its own text, in place of the whole of its body."""
        answer = self.answers[page.address.key]
        if isinstance(answer, NewPage) and answer.digest == page.digest:
            self.answers[page.address.key] = answer._replace(
                text_digest=text_digest_of(page.title, text), text_hash=hash(text), characters=len(text)
            )

    def judge(self, stored: list[Version], collection: str, size: int) -> dict[str, Skip]:
        """The answers that are not to be believed, by key. Raises InputError if too many pages would be lost.

        `stored` is what the collection has at the addresses answered for, and `size` is its number of pages.
        """
        notices = self._notices(stored, size)
        doubts = {page.key: doubt for page in stored if (doubt := _doubt(self.answers[page.key], page, notices))}
        losses = [Loss(page, doubts[page.key]) for page in stored if page.key in doubts]
        losses += self._real_losses(stored, doubts)
        if _is_too_many(len(losses), len(stored), size):
            raise InputError(_refusal(losses, collection, size))
        withheld = {
            page.key: Skip(page.url, f"{doubts[page.key]}, so the stored page was kept (--force takes the answer)")
            for page in stored
            if page.key in doubts
        }
        return withheld | self._stand_ins(stored, doubts, notices)

    def removes_any(self, stored: list[Version]) -> bool:
        return any(_loss(self.answers[page.key], page) for page in stored)

    def _notices(self, stored: list[Version], size: int) -> set[Hashable]:
        """The marks of the bodies that now stand at several addresses which had different pages."""
        replaced: defaultdict[Hashable, set[str]] = defaultdict(set)
        for page in stored:
            answer = self.answers[page.key]
            if isinstance(answer, NewPage) and not answer.is_own and _differs(answer, page):
                for mark in _marks(answer, page.title):
                    replaced[mark].add(page.sample)
        return {mark for mark, texts in replaced.items() if len(texts) >= max(min(_MANY_URLS, size), 2)}

    def _real_losses(self, stored: list[Version], doubts: dict[str, str]) -> list[Loss]:
        """A page whose title turns up at a new address has only moved, and one that the user excludes is meant to go."""
        known = {page.key for page in stored}
        arrivals = Counter(
            answer.title for key, answer in self.answers.items() if isinstance(answer, NewPage) and key not in known
        )
        losses = []
        for page in stored:
            if page.key in doubts or not (cause := _loss(self.answers[page.key], page)):
                continue
            if arrivals[page.title]:
                arrivals[page.title] -= 1
            else:
                losses.append(Loss(page, cause))
        excluded = sum(loss.cause == EXCLUDED for loss in losses)
        # A crawl's seed is fetched whatever the patterns say, so patterns that match nothing still leave one page.
        if len(stored) - excluded <= 1:
            return losses
        return [loss for loss in losses if loss.cause != EXCLUDED]

    def _stand_ins(self, stored: list[Version], doubts: dict[str, str], notices: set[Hashable]) -> dict[str, Skip]:
        """The new pages that are only what a doubted answer showed instead, such as a login form."""
        known = {page.key for page in stored}
        detours = {answer.target.key for key in doubts if isinstance(answer := self.answers[key], Redirect)}
        return {
            key: Skip(answer.url, "shown in place of a stored page")
            for key, answer in self.answers.items()
            if isinstance(answer, NewPage) and key not in known
            if key in detours or not notices.isdisjoint(_marks(answer, ""))
        }


def _differs(answer: Answer, page: Version) -> bool:
    """Whether the answer is a page with another text."""
    return isinstance(answer, NewPage) and answer.digest != page.digest and answer.text_digest != page.text_digest


def _marks(answer: NewPage, earlier_title: str) -> list[Hashable]:
    """What the copies of one body have in common. A short notice may hold a request's id, or keep the page's title."""
    if answer.characters > _NOTICE_CHARACTERS:
        return [(answer.title, answer.text_hash)]
    marks: list[Hashable] = [answer.text_hash] if answer.characters else []
    if answer.title and answer.title != earlier_title:
        marks.append(answer.title)
    return marks


def _doubt(answer: Answer, page: Version, notices: set[Hashable]) -> str | None:
    """Why the answer is no real one, if it is not."""
    if isinstance(answer, Redirect) and answer.temporary:
        return "a temporary redirect"
    if not isinstance(answer, NewPage) or answer.is_own or not _differs(answer, page):
        return None
    if not notices.isdisjoint(_marks(answer, page.title)):
        return f"the same page, {answer.title[:80]!r}, at many addresses"
    if answer.is_wall and answer.title != page.title:
        return f"a challenge or a notice, {answer.title[:80]!r}"
    if not answer.characters and not answer.has_links:
        return "an empty page"
    return None


def _loss(answer: Answer, page: Version) -> str | None:
    """How a real answer costs the collection its page, if it does."""
    match answer:
        case Skip(gone=True):
            return answer.reason
        case Removal():
            return "no longer in the source"
        case Redirect():
            return "a redirect"
        case NewPage() if answer.characters < _SHRUNK * page.characters:
            return "hardly any text left"
    return None


def _is_too_many(lost: int, answered: int, size: int) -> bool:
    if lost >= _A_WHOLE_SOURCE:
        return 2 * lost >= answered
    return lost == size > 0 or (lost > _FEW_PAGES and 2 * lost >= size)


def _refusal(losses: list[Loss], collection: str, size: int) -> str:
    examples = {loss.cause: loss.page.url for loss in reversed(losses)}
    causes = Counter(loss.cause for loss in losses).most_common(3)
    return "\n".join(
        [
            f"Nothing was changed: this update would lose {len(losses):,} of the {size:,} pages of {collection!r}.",
            *(f"  {count:,}: {cause}, as at {examples[cause]}" for cause, count in causes),
            "If the source is down or wants a login, try again later, or with --cookie or --header. "
            "If it has really changed so, add --force.",
        ]
    )
