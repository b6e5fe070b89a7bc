"""The URLs that wait to be fetched, and when each host may next be asked."""

import time
from collections import deque
from dataclasses import dataclass, field
from typing import Literal

from hypergraph.model.records import Address, Listing
from hypergraph.sources.web.robots import Robots


@dataclass(frozen=True)
class Job:
    address: Address
    kind: Literal["page", "robots", "sitemap"] = "page"
    listing: Listing = Listing()
    seed: bool = False
    depth: int = 0
    chain: int = 0
    redirects: tuple[str, ...] = ()  # the keys that led here
    attempts: int = 0
    detour: bool = False  # a stored page sent us here for the time being, as to a login

    @property
    def origin(self) -> str:
        scheme = self.address.url.partition(":")[0].lower()
        return f"{scheme}://{self.address.key.split('/')[2]}"


@dataclass
class Host:
    delay: float
    waiting: deque[Job] = field(default_factory=deque)
    active: int = 0
    ready_at: float = 0.0
    robots: dict[str, Robots] = field(default_factory=dict)  # by origin, as http and https each have their own
    has_answered: bool = False
    given_up: str | None = None

    def pause(self, seconds: float) -> None:
        self.ready_at = max(self.ready_at, time.monotonic() + seconds)


class Frontier:
    def __init__(self, delay: float, per_host: int) -> None:
        self._delay = delay
        self._per_host = per_host
        self._hosts: dict[str, Host] = {}
        self._busy: dict[int, Host] = {}  # those with jobs waiting, in the order in which they came
        self.size = 0

    def host(self, job: Job) -> Host:
        name = job.address.key.split("/")[2]
        return self._hosts.get(name) or self._hosts.setdefault(name, Host(self._delay))

    def add(self, job: Job, *, first: bool = False) -> None:
        host = self.host(job)
        (host.waiting.appendleft if first else host.waiting.append)(job)
        self._busy[id(host)] = host
        self.size += 1

    def take(self) -> Job | None:
        """The next job whose host is ready for it."""
        now = time.monotonic()
        for host in self._busy.values():
            if self._has_room(host) and (host.ready_at <= now or host.given_up):
                job = host.waiting.popleft()
                if not host.waiting:
                    del self._busy[id(host)]
                self.size -= 1
                return job
        return None

    def seconds_until_ready(self) -> float | None:
        """None if nothing will be ready before a running job ends."""
        times = [host.ready_at for host in self._busy.values() if self._has_room(host)]
        return max(min(times) - time.monotonic(), 0) if times else None

    def _has_room(self, host: Host) -> bool:
        # A host's robots.txt is fetched alone, so that nothing else is asked for before its rules are known.
        return host.active < (self._per_host if host.waiting[0].origin in host.robots else 1)
