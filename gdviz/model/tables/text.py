"""Tables in text, read a block at a time so that large ones show progress."""

import contextlib
import io
from collections.abc import Callable, Iterator
from typing import BinaryIO, TextIO

from gdviz.model.arrays import Progress
from gdviz.model.messages import InputError, tr
from gdviz.model.tables.builder import SheetBuilder, sample_of
from gdviz.model.tables.options import ENCODINGS, SEPARATORS, ReadOptions
from gdviz.model.tables.separators import find_separator, split_rows
from gdviz.model.tables.sheet import Sheet

_HEAD = 2**17
_BLOCK = 2**23
_TAIL = 2**14
_LONGEST_ROW = 2**20
_LEAST_BULK = 2**19

# A short header cannot tell more encodings than these apart.
_DETECTED = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp949", "cp1252"]


def read_bytes(file: BinaryIO, size: int, options: ReadOptions, progress: Progress) -> Sheet:
    import chardet

    encoding = (
        options.encoding
        or chardet.detect(file.read(_HEAD), include_encodings=_DETECTED, no_match_encoding="utf-8")[
            "encoding"
        ]
    )
    if not encoding:
        raise InputError(tr("This is not a table that gdviz can read. Save it as CSV or .xlsx."))
    file.seek(0)
    note = tr("Encoding: {name}.", name=ENCODINGS.get(encoding.lower(), encoding))
    with io.TextIOWrapper(file, encoding, errors="replace") as stream:
        return read_stream(stream, options, lambda: progress(min(file.tell() / size, 1)), note)


def read_stream(
    stream: TextIO, options: ReadOptions, report: Callable[[], None], *notes: str
) -> Sheet:
    head, line = _take(stream, _HEAD).removeprefix("\ufeff"), 1
    table = head.split("\n", min((options.first_row or 1) - 1, len(head)))[-1]
    separator = options.separator or find_separator(table)
    sample = sample_of(split_rows(head, separator), options.first_row)
    builder = SheetBuilder(sample, options, separator)

    def read_closely(block: str) -> None:
        builder.add_rows(split_rows(block, separator, line), lambda _: report())

    read_closely(head)
    line += head.count("\n")
    with contextlib.ExitStack() as stack:
        bulk = None
        for block in _blocks(stream):
            report()
            numbers = None
            if len(block) >= _LEAST_BULK:
                from gdviz.model.tables.bulk import BulkReader

                bulk = bulk or stack.enter_context(contextlib.closing(BulkReader(separator)))
                builder.flush()
                numbers = bulk.read(block, builder.columns)
            if numbers:
                builder.add_numbers(numbers)
            else:
                read_closely(block)
            line += block.count("\n")
    return builder.build([*notes, tr("Separator: {name}.", name=SEPARATORS[separator])])


def _blocks(stream: TextIO) -> Iterator[str]:
    """Whole rows of text. The last block is short, since totals and notes are sought there."""
    block = _take(stream, _BLOCK)
    while following := _take(stream, _BLOCK):
        if len(following) < _TAIL:
            block += following
        else:
            yield block
            block = following
    cut = block.rfind("\n", 0, max(len(block) - _TAIL, 0)) + 1
    while block.count('"', cut) % 2 and len(block) - cut < 2 * _TAIL and cut:
        cut = block.rfind("\n", 0, cut - 1) + 1
    yield from (block[:cut], block[cut:])


def _take(stream: TextIO, size: int) -> str:
    """About `size` characters, up to the end of a row."""
    text = stream.read(size)
    rest = stream.readline(_LONGEST_ROW)
    if len(rest) == _LONGEST_ROW:
        raise InputError(tr("This is not a table: one line has over a million characters."))
    if '"' in text:
        quotes = text.count('"') + rest.count('"')
        while quotes % 2 and len(rest) < _TAIL and (line := stream.readline()):
            rest += line
            quotes += line.count('"')
    return text + rest
