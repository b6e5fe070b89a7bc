"""Undoing a body's Content-Encoding in bounded pieces.

httpx would inflate each chunk whole, however far it grows, and would take a stream that is cut short.
"""

import zlib
from collections.abc import Iterable, Iterator
from compression import zstd

import brotli

CODINGS = ("gzip", "x-gzip", "deflate", "br", "zstd")


class Undecodable(Exception):
    """The data is damaged or cut short."""


def decoded_chunks(chunks: Iterable[bytes], coding: str, most: int) -> Iterator[bytes]:
    """`coding` is one of CODINGS. A piece has about `most` bytes at most, and the caller stops after one that large."""
    try:
        yield from {"br": _brotli, "zstd": _zstandard}.get(coding, _zlib)(chunks, most)
    except (zlib.error, brotli.error, zstd.ZstdError) as error:
        raise Undecodable from error


def decoded_start(packed: bytes, coding: str, limit: int) -> tuple[bytes, bool]:
    """As far as it is sound, and no further than just past the `limit`. The flag is false if it broke off."""
    body = bytearray()
    try:
        for piece in decoded_chunks([packed], coding, limit + 1):
            body += piece
            if len(body) > limit:
                break
    except Undecodable:
        return bytes(body), False
    return bytes(body), True


def _zlib(chunks: Iterable[bytes], most: int) -> Iterator[bytes]:
    inflater = None
    for chunk in chunks:
        yield b""  # so that a deadline holds for what is only skipped
        # A stream may be followed by another, or by padding.
        while chunk and (inflater is None or not inflater.eof or chunk[0] == 0x1F):
            if inflater is None or inflater.eof:
                has_header = chunk[0] == 0x1F or chunk[0] & 0x0F == zlib.DEFLATED  # some servers send raw deflate
                inflater = zlib.decompressobj(zlib.MAX_WBITS | 32 if has_header else -zlib.MAX_WBITS)
            yield inflater.decompress(chunk, most)
            chunk = inflater.unused_data
    if inflater and not inflater.eof:
        raise Undecodable


def _brotli(chunks: Iterable[bytes], most: int) -> Iterator[bytes]:
    decompressor = brotli.Decompressor()
    for chunk in chunks:
        yield decompressor.process(chunk, output_buffer_limit=most)
    if not decompressor.is_finished():
        raise Undecodable


def _zstandard(chunks: Iterable[bytes], most: int) -> Iterator[bytes]:
    decompressor = zstd.ZstdDecompressor()
    for chunk in chunks:
        yield b""
        while chunk:
            if decompressor.eof:  # a frame may be followed by another
                decompressor = zstd.ZstdDecompressor()
            yield decompressor.decompress(chunk, most)
            chunk = decompressor.unused_data
    if not decompressor.eof:
        raise Undecodable
