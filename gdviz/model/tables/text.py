"""Reads a table from text: the bytes of a file, or pasted cells."""

import codecs
import io
import itertools
import re
from collections.abc import Iterator, Sequence
from typing import TextIO

from gdviz.model.base.arrays import Progress
from gdviz.model.base.messages import InputError, tr
from gdviz.model.tables.builder import TableBuilder, build_turned
from gdviz.model.tables.cells import RowBatch, unpadded
from gdviz.model.tables.layout import find_layout, sample_of, turned
from gdviz.model.tables.options import ENCODINGS, SEPARATORS, ReadOptions, require_size
from gdviz.model.tables.raw_table import RawTable
from gdviz.model.tables.separators import find_separator
from gdviz.model.tables.splitting import printed_columns, split_batches, with_whole_labels

# Korean is detected as EUC-KR, because the further syllables of CP949 have the bytes of °C and µg.
_DETECTED = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "euc-kr"]
_DETECTED_BYTES = 30_000_000
_HEAD = 2**18  # the characters that the separator is judged by
_BLOCK = 2**17
_LONGEST_LINE = 2**20
_GATHERED = 0.6  # the share of the work that is done once the rows are split
# R quotes its row labels, and a printed table's header is indented past them.
_LIKE_R = re.compile(r'\A\n*[ \t]|^"\d+"[^"]', re.MULTILINE)
# A point such as (1, 2), or a row of a printed array.
_BRACKETED_ROW = re.compile(
    r"^ *+(?:array\()?(?:\[+|\((?=[-+\d.]++(?:[;,] |;|,(?!\d{3}\b))))"
    r"([-+\d.,;eE ]++)[\])]+,? *$",
    re.MULTILINE,
)
_BOX_RULE = re.compile(r"^[\u2500-\u257f]+$", re.MULTILINE)
_COMMENT_AFTER_NUMBERS = re.compile(r"^([-+\d.,;eE \t]*\d) +# .*", re.MULTILINE)


def read_bytes(data: bytes, options: ReadOptions, progress: Progress) -> RawTable:
    """The table in the contents of a text file."""
    import chardet

    encoding = (
        options.encoding
        or chardet.detect(data, include_encodings=_DETECTED, max_bytes=_DETECTED_BYTES)["encoding"]
    )
    if not encoding:
        raise InputError(tr("This is not a table that gdviz can read. Save it as CSV or .xlsx."))
    codec = codecs.lookup(encoding).name.replace("euc_kr", "cp949")
    name = ENCODINGS.get(codec, encoding)
    # Plain English reads the same in all of them, so naming one would only puzzle.
    notes = [] if data.isascii() else [tr("Encoding: {name}.", name=name)]
    stream = io.TextIOWrapper(io.BytesIO(data), codec, errors="replace")
    line_count = data.count(b"\n") or data.count(b"\r")
    try:
        return _read_stream(stream, line_count, options, progress, notes)
    except UnicodeError:
        problem = tr("This file is not {name} text. Choose another encoding.", name=name)
        raise InputError(problem) from None


def read_string(text: str, options: ReadOptions, progress: Progress) -> RawTable:
    """The table in text that needs no decoding."""
    return _read_stream(io.StringIO(text, newline=None), text.count("\n"), options, progress, [])


def _read_stream(
    stream: TextIO, line_count: int, options: ReadOptions, progress: Progress, notes: Sequence[str]
) -> RawTable:
    head = ""
    for line in itertools.islice(_lines(stream), (options.first_row or 1) - 1, None):
        head += line
        if len(head) > _HEAD:
            break
    printed = printed_columns(head) if options.separator in (None, " ") else None
    separator = " " if printed else options.separator or find_separator(head)

    def batches(size: int) -> Iterator[RowBatch]:
        split = split_batches(_lines(stream), separator, size)
        return (with_whole_labels(batch, printed) for batch in split) if printed else split

    rows = (row for batch in batches(1) for row in zip(*batch, strict=True))
    sample = sample_of(map(unpadded, rows), options.first_row)
    notes = [*notes, tr("Separator: {name}.", name=SEPARATORS[separator])]
    if across := turned(sample, options):
        return build_turned(across, options, separator, notes)
    like_r = separator in "\t;" or bool(printed or _LIKE_R.search(head))
    layout = find_layout(sample, options, aligned=separator.startswith(" "), like_r=like_r)
    require_size(line_count + 1 - layout.first_line, layout.width)
    builder = TableBuilder(layout, options, separator)
    for batch in batches(builder.batch_rows):
        progress(_GATHERED * min(batch.lines[0] / (line_count + 1), 1))
        builder.add(batch)
    return builder.build(notes, lambda share: progress(_GATHERED + (1 - _GATHERED) * share))


def _lines(stream: TextIO) -> Iterator[str]:
    """A stream's lines from its start, without stray marks, row brackets or end comments."""
    stream.seek(0)
    return itertools.chain.from_iterable(map(io.StringIO, _blocks(stream)))


def _blocks(stream: TextIO) -> Iterator[str]:
    while text := stream.read(_BLOCK):
        if len(rest := stream.readline(_LONGEST_LINE)) == _LONGEST_LINE:
            raise InputError(tr("This is not a table: one line has over a million characters."))
        text = (text + rest).replace("\ufeff", "").replace("\0", "")
        if "[" in text or "(" in text:
            text = _BRACKETED_ROW.sub(r"\1", text)
        if "│" in text:
            text = _BOX_RULE.sub("", text).replace("│", "|").replace("┆", "|")
        yield _COMMENT_AFTER_NUMBERS.sub(r"\1", text) if "#" in text else text
