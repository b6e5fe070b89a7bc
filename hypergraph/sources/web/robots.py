"""What a robots.txt allows, by RFC 9309."""

from dataclasses import dataclass

from protego import Protego

from hypergraph import limits
from hypergraph.sources.web.fetcher import AGENT, Reply


@dataclass(frozen=True)
class Robots:
    """`closed` is the reason why nothing on the host may be fetched, if there is one."""

    rules: Protego
    closed: str | None = None

    @classmethod
    def of(cls, reply: Reply) -> "Robots":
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
    def delay(self) -> float:
        return float(self.rules.crawl_delay(AGENT) or 0)

    def objection(self, url: str) -> str | None:
        return self.closed or (None if self.rules.can_fetch(url, AGENT) else "forbidden by robots.txt")
