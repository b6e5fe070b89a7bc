"""The items of a JSON file, whether it has one a line, or an array of them."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

import ijson

from hypergraph import limits
from hypergraph.sources.files.opening import BROKEN_STREAM, TextLines, head_of, opened

_DEEPER = {"start_map": 1, "start_array": 1, "end_map": -1, "end_array": -1}


def json_values(lines: TextLines, within: str) -> Iterator[tuple[str, Any]]:
    """Each with its place. A ValueError stands for a broken line, or for the broken rest of an array.

    The array may stand under the key `within`, as in the answer of an API.
    """
    return ((place, decoded(item)) for place, item in json_items(lines, within))


def json_items(lines: TextLines, within: str) -> Iterator[tuple[str, Any]]:
    """As `json_values`, but a line is left as bytes, to be `decoded`."""
    head = head_of(lines.path).removeprefix(b"\xef\xbb\xbf").lstrip()
    if head.startswith(b"["):
        return _of_array(lines, "item")
    if (key := re.search(rf'"{within}"\s*:\s*\[\s*\{{'.encode(), head)) and b'"url"' not in head[: key.start()]:
        return _of_array(lines, f"{within}.item")
    return _of_array(lines, "") if re.match(rb"\{\s*\n", head) else _of_lines(lines)


def decoded(item: Any) -> Any:
    try:
        return json.loads(item) if isinstance(item, bytes) else item
    except ValueError as error:
        return error
    except RecursionError:
        return ValueError("nested too deeply")


def _of_lines(lines: TextLines) -> Iterator[tuple[str, bytes | ValueError]]:
    for number, line in enumerate(lines, 1):
        if line.strip():
            try:
                yield f"line {number}", line.encode()
            except UnicodeError as error:  # it had bytes that were no UTF-8
                yield f"line {number}", error


def _of_array(lines: TextLines, prefix: str) -> Iterator[tuple[str, Any]]:
    """It is read an item at a time, as an export may be larger than the memory."""
    number = 0
    with opened(lines.path) as file:
        if file.read(3) != b"\xef\xbb\xbf":
            file.seek(0)
        events = ijson.parse(_within_the_limit(ijson.basic_parse(file, multiple_values=True, use_float=True)))
        try:
            for number, value in enumerate(ijson.items(events, prefix), 1):
                yield f"item {number}", value
        except RecursionError:
            yield f"item {number + 1}", ValueError("nested too deeply")
        except (ijson.JSONError, UnicodeError, *BROKEN_STREAM):
            yield f"item {number + 1}", ValueError("the JSON is cut short or broken")


def _within_the_limit(events: Iterable[tuple[str, Any]]) -> Iterator[tuple[str, Any]]:
    """ijson goes on to give each event its whole path, which takes memory in the square of the depth."""
    depth = 0
    for event in events:
        depth += _DEEPER.get(event[0], 0)
        if depth > limits.JSON_NESTING:
            raise RecursionError
        yield event
