"""Each language's way of writing a matrix, reduced to entries, separators and square brackets."""

import re
import unicodedata

_PLAIN = str.maketrans("−–⁄", "--/", "\ufeff\u200b$")
_LATEX_OPENING = re.compile(r"\\begin\{(?:[a-zA-Z]*matrix\*?\}|array\} ?\{[lcr| ]*\})")
_LATEX_CLOSING = re.compile(r"\\end\{[a-zA-Z*]*\}")
_LATEX_LAYOUT = re.compile(
    r"\\left ?[(\[](?= ?\\begin)|(?<=\}) ?\\right ?[\])](?=[^&]*$)(?!.*\\end)"
    r"|\\(?:left|right)\.?|\\hline|\\[][(),;:! ]"
)
_LATEX_WORD = re.compile(r"\\(?:operatorname|mathrm|text)\{(diag)\}|\\(?=diag)")
_COMMENT = re.compile(r"(?m)(?:(?<!\S)#(?![A-Z/0]+[!?/])|^ *(?:%|```)|(?<!\S)% ?[^\W\d]).*")
_NAME = re.compile(r"^(?:>+ ?)?(?:[^\W\d][\w.]* ?)?(?:=|<-) ?")
_KEYWORD = re.compile(r",\s?\s?(?:dtype|shape) ?= ?(?:\[[\d, ]*\]|[\w.'\"]+)")
# What Julia and Octave print above a matrix.
_CAPTION = re.compile(r"^(?:\d+(?:×\d+|-element) .*:|Diagonal Matrix)\n")
# R and MATLAB print a wide matrix in blocks of columns, each under a heading.
_BLOCK_HEADING = re.compile(r"(?m)^ ?(?:(?:\[,\d+\] ?)+|Columns? \d+.*)$")
_R_ROW, _R_PLACE = re.compile(r"(?m)^ ?\[\d+,\](?= \S)"), re.compile(r"(?m)^ ?\[\d+\](?= [-\d])")

# Words whose brackets hold rows or entries. Any other word before a bracket is a function.
LISTS = ("array", "asarray", "mat", "matrix", "Matrix", "tensor", "c", "rbind")
BUILDERS = ("diag", "eye", "identity", "ones", "zeros", "cbind")
_OPERATOR = "^*/"
_SEPARATOR = re.compile(r"[,;\[\n]|[\w.)}] [-+]?[\w.(\\]")
# Characters for private use stand in for the brackets and separators inside an entry.
_OWN, _STAND_INS = "(){}, ", "\ue000\ue001\ue002\ue003\ue004\ue005"
_HIDDEN, _SHOWN = str.maketrans(_OWN, _STAND_INS), str.maketrans(_STAND_INS, _OWN)
_INNERMOST = re.compile(r"\([^(){}]*\)|\{[^(){}]*\}")
_DEEPEST = 20


def bare(text: str) -> str:
    """The text without comments, names and layout. Pass each of its entries through `as_typed`."""
    text = re.sub(r"[^\x00-\x7f]", _plain_character, "\n".join(text.splitlines()))
    text = _LATEX_WORD.sub(r"\1", _COMMENT.sub("", re.sub(" +", " ", text.translate(_PLAIN))))
    if "\\begin" in text or "&" in text:
        text = re.sub(r"\\\\(?:\[\d+\w\w\])?", ";", " ".join(text.split()))
        text = _LATEX_CLOSING.sub("]", _LATEX_OPENING.sub("[", _LATEX_LAYOUT.sub(" ", text)))
        # Only & parts entries, so a space beside a sign or a command is inside one.
        text = re.sub(r"(?<=[-+]) | (?=[-+\\])", "", re.sub(" +", " ", text))
        text = re.sub(r"(\\[a-z]+) (?=\w)", r"\1" + " ".translate(_HIDDEN), text).replace("&", ",")
        text = text if "[" in text else f"[{text}]"
    text = re.sub(r"(?<=[\d,;]) ?\.\.\. ?\n(?! ?\[)", " ", text)
    text = re.sub(r"\n[ \n]+", "\n", text).strip(" \n")
    text = _with_square_brackets(_as_rows(_CAPTION.sub("", _NAME.sub("", text).lstrip(" \n"))))
    return _KEYWORD.sub("", text).rstrip(" \n;") if "[" in text else text


def as_typed(entry: str) -> str:
    return entry.translate(_SHOWN)


def _plain_character(found: re.Match[str]) -> str:
    """A wide digit or a lone ½ in ASCII. Flattening 10² or 1½ would make another number of it."""
    character, before = found[0], found.string[found.start() - 1 : found.start()]
    plain = unicodedata.normalize("NFKC", character)
    kind = unicodedata.decomposition(character).partition(" ")[0]
    changes = kind in ("<super>", "<sub>") or (kind == "<fraction>" and before.isdigit())
    return character if changes else plain


def _as_rows(text: str) -> str:
    """A printed matrix without its labels, and with its blocks of columns side by side."""
    if text.startswith("[1] "):
        return _R_PLACE.sub("", text).replace("\n", " ") if _R_PLACE.match(text) else text
    if labelled := _R_ROW.search(text):
        # Any line without a row's label is a heading.
        lines = text[labelled.start() :].split("\n")
        text = "\n".join(_R_ROW.sub("", line) if _R_ROW.match(line) else "[,1]" for line in lines)
    blocks = [
        block.strip("\n").split("\n") for block in _BLOCK_HEADING.split(text) if block.strip()
    ]
    if len({*map(len, blocks)}) != 1:
        return text
    return "\n".join(map(" ".join, zip(*blocks, strict=True)))


def _with_square_brackets(text: str) -> str:
    """Brackets that hold rows or entries made square, and those inside an entry hidden."""
    for _ in range(_DEEPEST):
        text, count = _INNERMOST.subn(_one_pair, text)
        if not count:
            break
    return text.translate(str.maketrans("(){}", "[][]"))


def _one_pair(found: re.Match[str]) -> str:
    inside, text = found[0][1:-1], found.string
    before, after = text[max(found.start() - 12, 0) : found.start()], text[found.end() :][:1]
    word = re.split(r"[^A-Za-z]", before)[-1]
    if word in LISTS or word in BUILDERS or "[" in inside:
        return f"[{inside}]"
    operand = word or before[-1:] in (*_OPERATOR, "√", "}", "}".translate(_HIDDEN))
    if not operand and _SEPARATOR.search(inside):
        return f"[{inside}]"
    # {5} is a row of one entry, and so is (5) if there is nothing else.
    lone = found[0] == text or (found[0][0] == "{" and "^" not in inside)
    if lone and not operand and after not in (*_OPERATOR,):
        return f"[{inside}]"
    return found[0].translate(_HIDDEN)
