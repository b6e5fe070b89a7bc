"""A zip file, which is read as the folder that it holds."""

import tempfile
import zipfile
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from hypergraph import limits
from hypergraph.errors import InputError
from hypergraph.sources.files import folders
from hypergraph.sources.files.folder import is_hidden
from hypergraph.sources.files.opening import BROKEN_STREAM
from hypergraph.sources.files.reader import Input, Source


def accepts(file: Input) -> bool:
    """By its name, as a workbook is a zip file too."""
    return file.path.suffix.lower() == ".zip"


def read(file: Input) -> Sequence[Source]:
    root = Path(file.scratch.enter_context(tempfile.TemporaryDirectory()))
    try:
        with zipfile.ZipFile(file.path) as archive:
            members = archive.infolist()
            if len(members) > limits.ZIP_FILES or sum(member.file_size for member in members) > limits.ZIP_BYTES:
                most = f"{limits.ZIP_FILES:,} files or {limits.ZIP_BYTES // limits.MIB:,} MiB"
                raise InputError(f"{file.path} holds more than {most}. Unpack it, and name the folder.")
            for member in members:
                member.filename = _name_of(member)
                archive.extract(member, root)  # which keeps it inside the root, and makes no symbolic link
    except (zipfile.BadZipFile, RuntimeError, NotImplementedError, *BROKEN_STREAM) as error:
        cause = "it has a password" if "encrypted" in str(error) else error
        raise InputError(f"Cannot unpack {file.path} ({cause}). Unpack it yourself, and name the folder.") from error
    tops = [top for top in root.iterdir() if not is_hidden(top.name)]
    inside = tops[0] if len(tops) == 1 and tops[0].is_dir() else root
    return folders.read(replace(file, path=inside, shown=file.shown / inside.relative_to(root)))


def _name_of(member: zipfile.ZipInfo) -> str:
    """Windows may write backslashes, and macOS writes UTF-8 without the flag that says so."""
    name = member.filename.replace("\\", "/")
    return name if member.flag_bits & 0x800 else name.encode("cp437", "replace").decode(errors="surrogateescape")
