"""CRC-32C (RFC 3720), the checksum of Neo4j's log. The standard library has only the other CRC-32.

A byte at a time, Python would need a minute for a long log. The checksum is linear, so the first half of a message can
be folded onto the second with a few table look-ups over whole arrays, and so on until one word is left.
"""

from functools import cache

import numpy as np
from numpy.typing import NDArray

Words = NDArray[np.uint32]

_POLYNOMIAL = np.uint32(0x82F63B78)  # with its bits reversed


def crc32c(message: bytes) -> int:
    """The checksum of four bytes or more."""
    padding = -len(message) % 4
    padded = np.frombuffer(bytearray(padding) + message, np.uint8)
    padded[padding : padding + 4] ^= 0xFF  # the same as starting with a register of ones
    words = padded.view("<u4")
    while len(words) > 1:
        level = (len(words) - 1).bit_length() - 1
        folded = len(words) - (1 << level)
        words[-folded:] ^= _advance(words[:folded], level)
        words = words[folded:]
    return int(_advance(words, 0)[0]) ^ 0xFFFFFFFF


def _advance(registers: Words, level: int) -> Words:
    """Each register, after it has taken in 2**level words of zeros."""
    table = _table(level)
    result: Words = np.zeros_like(registers)
    for place in range(4):
        result ^= table[place].take((registers >> 8 * place).astype(np.uint8))
    return result


@cache
def _table(level: int) -> Words:
    """What `_advance` makes of each value of each of a register's bytes, shape (4, 256)."""
    if level:
        return _advance(_table(level - 1), level - 1)
    registers: Words = np.array([[value << 8 * place for value in range(256)] for place in range(4)], np.uint32)
    for _ in range(32):
        registers = np.where(registers & 1, (registers >> 1) ^ _POLYNOMIAL, registers >> 1)
    return registers
