"""The managed server's own copy of Neo4j Browser, which arrives set up.

`browser.post_connect_cmd` can give it a style and settings, but no saved queries, and neither a double click that leaves
out words and menus nor a caption for a page without a title. So the copy gets a script, and two expressions are changed.
"""

import hashlib
import json
import re
import shutil
import zipfile
from importlib.resources import files
from pathlib import Path

from hypergraph.graph import browser

# Both hold for the pinned version, and the tests in Chromium show whether they still do for another.
_NEIGHBOURS = re.compile(r"`MATCH \(a\) WHERE id\(a\) = (\$\{\w+\})[^`]*?IN \[(\$\{[^}]+\})\][^`]*?LIMIT (\$\{\w+\})`")
_CAPTION = re.compile(r"(\b\w\.propertyMap)\[(\w+)\](?=;return\"object\")")


def with_own_browser(jars: list[Path], folder: Path) -> list[Path]:
    """The class path, with a copy in `folder` in place of Browser's jar, which is the last."""
    *others, original = jars
    queries = [query._asdict() for query in browser.saved_queries()]
    set_up = {"settings": browser.SETTINGS, "style": browser.style(), "queries": queries}
    script = files(__package__).joinpath("browser.js").read_text("utf-8")
    version = hashlib.sha256(
        repr((original.name, set_up, script, browser.neighbours_query("", "", ""))).encode()
    ).hexdigest()[:16]
    copy = folder / f"browser-{version}.jar"
    if not copy.exists():
        for earlier in folder.glob("browser-*"):
            earlier.unlink()
        draft = shutil.copyfile(original, copy.with_suffix(".part"))
        _change(draft, f"{script}\nsetUpBrowser({json.dumps(set_up | {'version': version})});\n")
        draft.rename(copy)
    return [*others, copy]


def _change(jar: Path, script: str) -> None:
    with zipfile.ZipFile(jar, "a") as archive:
        (name,) = (name for name in archive.namelist() if re.fullmatch(r"browser/app-\w+\.js", name))
        program = archive.read(name).decode()
        program = _NEIGHBOURS.sub(lambda found: f"`{browser.neighbours_query(*found.groups())}`", program, count=1)
        program = _CAPTION.sub(r"hypergraphCaption(\1,\2)", program, count=1)
        archive.filelist.remove(archive.NameToInfo.pop(name))  # its bytes stay, which spares packing all others again
        archive.writestr(name, script + program)
