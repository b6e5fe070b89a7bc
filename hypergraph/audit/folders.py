"""The folders in pages' keys."""


def folders_above(key: str) -> list[str]:
    """From its host down. A name that is no URL has none."""
    parts = key.partition("?")[0].split("/")[:-1]
    return ["/".join(parts[:depth]) + "/" for depth in range(3, len(parts) + 1)] if key.startswith("//") else []


def shown_folder(folder: str) -> str:
    """Without its host. One on this machine is a URL."""
    return f"file:{folder}" if folder.startswith("///") else "/" + folder.split("/", 3)[3]
