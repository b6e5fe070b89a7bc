"""A folder that holds a site, or the hosts of a mirror."""

from hypergraph.sources.files.folder import Folder
from hypergraph.sources.files.reader import Input


def accepts(file: Input) -> bool:
    return file.path.is_dir()


def read(file: Input) -> list[Folder]:
    return Folder.sites_in(file.path, file.base_url)
