"""Tables in text, read a block at a time so that large ones show progress."""

import codecs
import contextlib
import io
import locale
import re
from collections.abc import Callable, Iterator, Mapping
from typing import BinaryIO, TextIO

from gdviz.model.arrays import Floats, Progress
from gdviz.model.messages import InputError, tr
from gdviz.model.tables.builder import TableBuilder, sample_of
from gdviz.model.tables.options import ENCODINGS, SEPARATORS, ReadOptions, most_rows, require_size
from gdviz.model.tables.raw_table import RawTable
from gdviz.model.tables.separators import find_separator, split_rows

_HEAD = 2**16
_BLOCK = 2**22
_TAIL = 2**14
_LONGEST_ROW = 2**20
_LEAST_BULK = 2**19
_LINE_WITH_DIGITS = re.compile(r"(\d).*")

_UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"]
# Plain lines say nothing of the encoding, and drown the few letters that do. One of a run is kept.
_PLAIN_LINES = re.compile(rb"(\n[\t\r -~]+(?=\n))+")


def _likely_encodings() -> list[str]:
    """A short header cannot tell more than these apart.

    CP949 spends °C and µg on rare syllables, so other languages' systems look for its core alone.
    """
    maybe_korean = re.match(r"(?i)ko|c\b|posix", locale.setlocale(locale.LC_CTYPE))
    return [*_UNICODE, "cp1252", "cp949" if maybe_korean else "euc-kr"]


def read_bytes(file: BinaryIO, size: int, options: ReadOptions, progress: Progress) -> RawTable:
    import chardet

    head = file.read(_HEAD)
    detected = chardet.detect(
        _PLAIN_LINES.sub(rb"\1", head),
        include_encodings=_likely_encodings(),
        no_match_encoding="utf-8",
    )
    encoding = options.encoding or detected["encoding"]
    if not encoding:
        raise InputError(tr("This is not a table that gdviz can read. Save it as CSV or .xlsx."))
    file.seek(0)
    name = ENCODINGS.get(codecs.lookup(encoding).name, encoding)
    # Plain English reads the same in all of them, so naming one would only puzzle.
    notes = [] if head.isascii() else [tr("Encoding: {name}.", name=name)]
    with io.TextIOWrapper(file, encoding, errors="replace") as stream:
        try:
            return read_stream(stream, options, lambda: file.tell() / size, progress, *notes)
        except UnicodeError:
            problem = tr("This file is not {name} text. Choose another encoding.", name=name)
            raise InputError(problem) from None


def read_stream(
    stream: TextIO, options: ReadOptions, done: Callable[[], float], progress: Progress, *notes: str
) -> RawTable:
    """`done` gives the share of the stream that has been read."""
    head = _take(stream, _HEAD).removeprefix("\ufeff")
    table = head.split("\n", min((options.first_row or 1) - 1, len(head)))[-1]
    separator = options.separator or find_separator(table)
    sample = sample_of(split_rows(head, separator), options.first_row)
    builder = TableBuilder(sample, options, separator)
    line = 1

    def add(block: str, numbers: Mapping[int, Floats] | None = None) -> None:
        nonlocal line
        progress(done())
        first, line = line, line + block.count("\n")
        require_size(rows=line // 2)  # Blank lines are not rows, but take time all the same.
        if numbers:
            builder.add_numbers(numbers)
        else:
            builder.add_rows(split_rows(block, separator, first), lambda _: progress(done()))

    add(head)
    may_be_too_long = 2 * line > done() * most_rows(len(builder.columns))
    rest = _take(stream, _BLOCK)

    def middle() -> Iterator[str]:
        """All but the last rows, which stay in `rest` because totals and notes are sought there."""
        nonlocal rest
        while following := _take(stream, _BLOCK):
            if len(following) < _TAIL:
                rest += following
            else:
                yield rest
                rest = following
        cut = _start_of_tail(rest)
        yield rest[:cut]
        rest = rest[cut:]

    if len(rest) >= _LEAST_BULK:
        from gdviz.model.tables.bulk import with_numbers

        builder.flush()
        if may_be_too_long:
            _count_ahead(rest, stream, builder, progress)
        with contextlib.closing(with_numbers(middle(), separator, builder.columns)) as blocks:
            for block, numbers in blocks:
                add(block, numbers)
    add(rest)
    return builder.build([*notes, tr("Separator: {name}.", name=SEPARATORS[separator])])


def _count_ahead(block: str, stream: TextIO, builder: TableBuilder, progress: Progress) -> None:
    """Refuse too many rows before their numbers fill the memory."""
    place, rows = stream.tell(), 0
    while block:
        progress(0)
        builder.require_room(rows := rows + len(_LINE_WITH_DIGITS.findall(block)))
        block = _take(stream, _BLOCK)
    stream.seek(place)


def _start_of_tail(text: str) -> int:
    """Where a row starts, a little before the end, unless that is between quotation marks."""
    cut = text.rfind("\n", 0, max(len(text) - _TAIL, 0)) + 1
    return 0 if text.count('"', cut) % 2 else cut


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
