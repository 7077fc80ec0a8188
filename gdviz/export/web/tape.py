"""A page's data: a list of JSON items that refer to each other by position, each stored once."""

import base64
import json
import zlib

_ENCODER = json.JSONEncoder(separators=(",", ":"), check_circular=False)


class Tape:
    """It is compressed as it grows, one item to a line, so that its final size is always known."""

    def __init__(self) -> None:
        self._positions: dict[str, int] = {}
        self._waiting: list[str] = []
        self._compressor = zlib.compressobj(6)
        self._compressed = bytearray()

    def add(self, item: object) -> int:
        """Store an item, unless an equal one is there, and give its position."""
        line = _ENCODER.encode(item)
        if line not in self._positions:
            self._positions[line] = len(self._positions)
            self._waiting.append(line)
        return self._positions[line]

    def size(self) -> int:
        """The bytes that it takes in a page so far."""
        if self._waiting:
            self._compress(zlib.Z_PARTIAL_FLUSH)
        return len(self._compressed) * 4 // 3

    def finish(self) -> str:
        """The whole tape, deflated and in Base64. Nothing more can be added."""
        self._compress(zlib.Z_FINISH)
        return base64.b64encode(self._compressed).decode()

    def _compress(self, flush: int) -> None:
        text = "".join(f"{line}\n" for line in self._waiting).encode()
        self._compressed += self._compressor.compress(text) + self._compressor.flush(flush)
        self._waiting = []
