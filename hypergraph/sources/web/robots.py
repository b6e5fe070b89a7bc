"""What a robots.txt allows, by RFC 9309."""

import time
from dataclasses import dataclass, field

from protego import Protego

from hypergraph import limits
from hypergraph.sources.web.fetcher import AGENT
from hypergraph.sources.web.replies import Reply

_FRESH_SECONDS = 24 * 3600


@dataclass(frozen=True)
class Robots:
    """`closed` is the reason why nothing on the host may be fetched, if there is one."""

    rules: Protego
    closed: str | None = None
    read_at: float = field(default_factory=time.monotonic)

    @classmethod
    def of(cls, reply: Reply) -> Robots:
        nothing = Protego.parse("")
        if reply.status is None:
            return cls(nothing, reply.problem)
        if reply.status >= 500 or reply.status == 429:
            return cls(nothing, f"robots.txt answered {reply.status}, which forbids everything")
        if reply.status < 300 and reply.problem and not reply.body:
            return cls(nothing, f"robots.txt could not be read ({reply.problem}), which forbids everything")
        robots = cls(Protego.parse(reply.body.decode("utf-8-sig", "replace")))
        if robots.delay > limits.WAIT_SECONDS:
            return cls(nothing, f"robots.txt asks for {robots.delay:g} s between requests")
        return robots

    @property
    def is_stale(self) -> bool:
        return time.monotonic() > self.read_at + _FRESH_SECONDS

    @property
    def delay(self) -> float:
        return float(self.rules.crawl_delay(AGENT) or 0)

    def objection(self, url: str) -> str | None:
        return self.closed or (None if self.rules.can_fetch(url, AGENT) else "forbidden by robots.txt")
