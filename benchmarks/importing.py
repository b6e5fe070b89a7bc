"""The time and memory of importing generated papers and notes, and of a tenth as many, each into a new home.

    uv run --group bench benchmarks/importing.py [COUNT]

A paper has 150 words and 50 references, seven in ten with a DOI. As in real exports, most works are cited once.
A note has 185 words and 8 wikilinks. None is a stop word, so both have as many different words as real ones do.
"""

import sys
import tempfile
from pathlib import Path

import numpy as np

from harness import HYPERGRAPH, header, row, throwaway_server, timed

rng = np.random.default_rng(0)
WORDS = np.array(["".join(rng.choice(list("abcdefghiklmnoprstuvy"), rng.integers(4, 10))) for _ in range(50_000)])


def words(count):
    return " ".join(WORDS[(len(WORDS) ** rng.random(count)).astype(int) - 1])  # by Zipf's law


def reference(work):
    author, venue = WORDS[work % len(WORDS)].capitalize(), WORDS[work % 2_999].upper()
    doi = f", DOI 10.1234/work.{work}" if work % 10 < 7 else ""
    return f"{author} AB, {1980 + work % 43}, J {venue}, V{work % 97}, P{work % 1_009}{doi}"


def write_papers(path, count):
    with path.open("w") as file:
        file.write("FN Clarivate Analytics Web of Science\nVR 1.0\n")
        for paper in range(count):
            cited = "\n   ".join(map(reference, (60 * count * rng.random(50) ** 4).astype(int).tolist()))
            file.write(
                f"PT J\nAU {words(1)}, AB\nTI {words(10)}\nSO J {words(1)}\nDT Article\nAB {words(140)}\nCR {cited}\n"
            )
            file.write(f"TC 3\nPY 2020\nDI 10.1234/work.{paper}\nUT WOS:{paper:015}\nER\n\n")


def write_notes(path, count):
    for note in range(count):
        (folder := path / f"folder {note % 50}").mkdir(parents=True, exist_ok=True)
        sections = (
            f"## {words(3)}\n\n{words(12)} [[Note {other}]]\n\n- **{words(2)}** {words(6)}\n"
            for other in rng.integers(count, size=8)
        )
        (folder / f"Note {note}.md").write_text(
            f"---\ntags: [{words(1)}]\ndate: 2024-03-15\n---\n" + "\n".join(sections)
        )


if __name__ == "__main__":
    most = int(sys.argv[1]) if sys.argv[1:] else 20_000
    header("Input", "Seconds", "MB of the command, its workers and the server")
    for name, write in (("papers", write_papers), ("notes", write_notes)):
        for count in (most // 10, most):
            with tempfile.TemporaryDirectory() as scratch, throwaway_server(started=False):
                write(path := Path(scratch, name), count)
                timing = timed(*HYPERGRAPH, "import", path)
                row(f"{count:,} {name}", timing.seconds, round(timing.megabytes))
