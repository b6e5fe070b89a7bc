"""Numbers in sentences."""


def count(number: int, noun: str) -> str:
    """As in "1 page" and "1,200 pages"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
