"""The colour that a cluster has in the report, in Gephi and in Bloom."""

import colorsys

_COLOURS = "3b82f6 f97316 10b981 e11d48 8b5cf6 eab308 06b6d4 d946ef 84cc16 b45309 64748b f472b6".split()


def colour(number: int) -> str:
    if 1 <= number <= len(_COLOURS):
        return f"#{_COLOURS[number - 1]}"
    channels = colorsys.hls_to_rgb(number * 0.618 % 1, 0.45 + 0.08 * (number % 3), 0.55 if number else 0)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()
