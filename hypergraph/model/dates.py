"""Dates as people and programs write them, to ISO 8601, and no more exact than they are known."""

import calendar
import re
from datetime import UTC, date, datetime
from typing import Literal

Order = Literal["day first", "month first"]

_MONTHS = {name: number for number, name in enumerate("jan feb mar apr may jun jul aug sep oct nov dec".split(), 1)}
_Y = r"(?P<year>1[5-9]\d\d|20\d\d)"
_M = rf"(?P<month>(?:{'|'.join(_MONTHS)})[a-z]{{0,6}})\b\.?"
_D = r"(?P<day>\d\d?)(?:st|nd|rd|th|\.)?"


def _spellings(*patterns: str) -> list[re.Pattern[str]]:
    return [re.compile(rf"(?<![a-z0-9]){pattern}(?!\d)", re.IGNORECASE) for pattern in patterns]


(_NUMBERS,) = _spellings(rf"(?P<first>\d\d?)(?P<mark>[-/.])(?P<second>\d\d?)(?P=mark){_Y}")
_DAYS = _spellings(
    rf"{_Y} ?[-/.年년] ?(?P<month>\d\d?) ?[-/.月월] ?(?P<day>\d\d?)",
    rf"^{_Y}(?P<month>\d\d)(?P<day>\d\d)",
    rf"{_M} {_D},? {_Y}",
    rf"{_D}[ -](?:of )?{_M},?[ -]{_Y}",
    rf"{_Y} {_M} {_D}",
)
_SINCE_1970 = re.compile(r"(1\d{9})(?:\d{3}|\.\d+)?")  # seconds or milliseconds
_ROUGHER = _spellings(rf"^{_Y}[-/](?P<month>\d\d?)", rf"{_M},? {_Y}", rf"{_Y} {_M}", _Y)


def iso_date(text: str, order: Order | None = None) -> str:
    """Empty if there is none. Of 01/02/2024 only the year is known, unless the `order` is."""
    text = " ".join(text[:200].split())
    if not text:
        return ""
    if seconds := _SINCE_1970.fullmatch(text):
        return datetime.fromtimestamp(int(seconds[1]), UTC).date().isoformat()
    if (numbers := _NUMBERS.search(text)) and (order := order_of(text) or order):
        day, month = ("first", "second") if order == "day first" else ("second", "first")
        return _checked(numbers["year"], numbers[month], numbers[day]) or numbers["year"]
    found = (match for spelling in (*_DAYS, *_ROUGHER) if (match := spelling.search(text)))
    return next(filter(None, (_checked(**match.groupdict()) for match in found)), "")


def order_of(text: str) -> Order | None:
    """For a date in numbers alone, if it can be read in only one way."""
    if numbers := _NUMBERS.search(text):
        first, second = int(numbers["first"]), int(numbers["second"])
        if first > 12 or second > 12:
            return "day first" if first > 12 else "month first"
    return None


def is_ambiguous(text: str) -> bool:
    return iso_date(text, "day first") != iso_date(text, "month first")


def day_in(text: str) -> str:
    """The words of a text that name one day, if any do."""
    return next((match[0] for spelling in (*_DAYS, _NUMBERS) if (match := spelling.search(text))), "")


def is_between(day: str, since: str | None, until: str | None) -> bool:
    """All may be years or months too. One that only partly lies between the two counts."""
    since, until = since or "", until or ""
    return day >= since[: len(day)] and day[: len(until)] <= until


def _checked(year: str, month: str | None = None, day: str | None = None) -> str:
    if month is None:
        return year
    number = int(month) if month.isdigit() else _MONTHS[month[:3].lower()]
    if not 1 <= number <= 12 or not 1 <= int(day or 1) <= calendar.monthrange(int(year), number)[1]:
        return ""
    return date(int(year), number, int(day or 1)).isoformat()[: 10 if day else 7]
