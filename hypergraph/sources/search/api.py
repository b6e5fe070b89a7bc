"""Asking a JSON API, one request at a time, and waiting when it asks for that."""

import json
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from hypergraph import limits
from hypergraph.errors import HypergraphError, InputError
from hypergraph.parsing.urls import without_credentials
from hypergraph.sources.web.fetcher import Fetcher

_ATTEMPTS = 5


class JsonApi:
    """`advice` is what to tell the user when the endpoint is not the API that it should be."""

    def __init__(self, url: str, fetcher: Fetcher, delay: float, advice: str) -> None:
        self.url = without_credentials(url)
        self._fetcher, self._delay, self._advice = fetcher, delay, advice
        self._shown = self.url.partition("?")[0]  # a query may hold a token
        self._ready_at = 0.0

    def mismatch(self, cause: str) -> InputError:
        return InputError(f"{self._shown}: {cause}. {self._advice}")

    def get(
        self, parameters: Mapping[str, Any], is_busy: Callable[[dict[str, Any]], bool] = lambda _: False
    ) -> dict[str, Any]:
        for attempt in range(_ATTEMPTS):
            time.sleep(max(self._ready_at - time.monotonic(), 0))
            self._ready_at = time.monotonic() + self._delay
            reply = self._fetcher.follow(
                f"{self.url}{'&' if '?' in self.url else '?'}{urlencode(parameters)}", limit=limits.PAGE_BYTES
            )
            answer = None
            with suppress(ValueError, RecursionError):
                answer = json.loads(reply.body)
            if isinstance(answer, dict) and not is_busy(answer):
                return answer
            if not isinstance(answer, dict) and not reply.transient:
                raise self.mismatch(reply.problem or "the answer is not JSON")
            wait = reply.back_off(attempt)
            if wait > limits.WAIT_SECONDS:
                break
            self._ready_at = time.monotonic() + wait
        raise HypergraphError(
            f"{self._shown} is too busy to answer ({reply.problem or 'it asks us to wait'}). Try again later."
        )
