"""One token a line: CWB, Sketch Engine, TreeTagger, COCA, COHA, CoNLL-U Plus and older CoNLL."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from html import unescape

from core.corpus.files import File
from core.corpus.formats import Format, Metadata, tokens
from core.corpus.formats.layout import layout_of
from core.corpus.formats.plain import TEXT_NUMBER
from core.corpus.formats.tokens import Token
from core.corpus.formats.treebank import Comments

SUFFIXES = {".vrt", ".vert", ".wlp", ".conll", ".conllx", ".conllu", ".conllup", ".cupt"}
SENTENCE_TAGS = {"s", "p", "u", "head", "sentence", "paragraph", "seg"}
DOCUMENT_TAGS = {"corpus", "doc", "document", "text", "file", "article", "session", "speech"}
MIN_SHARE = 0.9  # of the lines, that have the same number of cells

_TAG = re.compile(r"<(?=[\w/?!])(/?)([\w:.-]*)([^\t]*)>")
_ATTRIBUTE = re.compile(r"""([\w:.-]+)\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s/]+))""")
_NAMES = re.compile(r"(?:global\.columns\s*=|positional-attributes:)([\w:/ \xa0]+)")
_COMMENT = re.compile(r"#(?:[ \xa0]*[A-Za-z][^\t]*| *$)")
_PART_OF_SPEECH = re.compile(r"[A-Z][A-Z$+-]+\d?|[.,:]")
_QUOTED = re.compile(r'^"(.*)"$')
_NO_WORD = re.compile(r"@|@!.*|</?[ph]>|-DOCSTART-|```\w*")  # first, COCA's gaps and speakers


def recognise(file: File, start: str, parse: bool) -> Format | None:
    """Take a file for vertical if its lines have the same few cells, with no running text."""
    lines = [line for line in start.split("\n") if line.strip() and not _is_markup(line.strip())]
    separator = "\t" if "\t" in start else _mark_between_cells(lines)
    rows = _commonest_width([_cells(line.strip(), separator) for line in lines])
    if not rows or (file.suffix not in SUFFIXES and not _are_tokens(rows, len(lines), separator)):
        return None
    names = found[1].replace("/", "").split() if (found := _NAMES.search(start)) else []
    layout = layout_of(rows, names, parse)
    name = "CoNLL-U Plus" if "global.columns" in start else "one token a line"
    name += ", with a parse" if layout.is_parsed else ""
    return tokens.format_of(name, partial(_read, separator, layout.form, len(rows[0])), layout)


def _mark_between_cells(lines: list[str]) -> str | None:
    """Return the semicolon or comma that a spreadsheet put in place of the tabs, if it did."""
    for mark in ";,":
        if sum(mark in line and " " not in line for line in lines) > MIN_SHARE * len(lines):
            return mark
    return None


def _is_markup(line: str) -> bool:
    return bool(_TAG.fullmatch(line) or _COMMENT.fullmatch(line) or TEXT_NUMBER.fullmatch(line))


def _cells(line: str, separator: str | None) -> list[str]:
    """Split a line. R puts each cell in quotation marks."""
    if separator in {";", ","}:
        return next(csv.reader([line], delimiter=separator))
    cells = line.split(separator)
    return [_QUOTED.sub(r"\1", cell) for cell in cells] if '"' in line else cells


def _commonest_width(rows: list[list[str]]) -> list[list[str]]:
    widths = Counter(map(len, rows))
    width = max(widths, key=widths.__getitem__, default=0)
    return [row for row in rows if len(row) == width]


def _are_tokens(rows: list[list[str]], lines: int, separator: str | None) -> bool:
    if len(rows) < max(2, MIN_SHARE * lines - 1) or len(rows[0]) < 2:
        return False
    if separator:
        return sum(cell.count(" ") for row in rows for cell in row) < len(rows) / 2
    tags = (
        [*filter(_PART_OF_SPEECH.fullmatch, column)] for column in [*zip(*rows, strict=True)][1:]
    )
    return any(len(found) > 0.8 * len(rows) and len(set(found)) > 2 for found in tags)


def _read(
    separator: str | None, form: int, width: int, file: File
) -> Iterator[Token | Metadata | None]:
    structure, comments, pending, has_begun = _Structure(), Comments(), list[str](), False
    for number, line in enumerate(file.lines(), 1):
        line = line.strip(" \t\n\ufeff")
        if tag := _TAG.fullmatch(line):
            yield from structure.see(*tag.groups())
        elif _COMMENT.fullmatch(line) and (separator or line[1:2].isspace()):
            pending.append(line)
        else:
            if pending:
                yield from comments.see("\n".join(pending))
                pending = []
            cells = _cells(line, separator)
            token = _token(number, cells, form)
            if isinstance(token, tuple):
                if not has_begun and _is_title(cells, separator, width):
                    continue
                has_begun = True
            yield token


def _is_title(cells: list[str], separator: str | None, width: int) -> bool:
    """Say whether a line above the first token is no row of the table."""
    return sum(map(bool, cells)) == 1 < width if separator else len(cells) != width


def _token(number: int, cells: list[str], form: int) -> Token | Metadata | None:
    word = "".join(cells[form : form + 1] or cells[:1])
    if found := TEXT_NUMBER.fullmatch(word):
        return {"id": found[1]}
    return (number, cells) if word and not _NO_WORD.fullmatch(word) else None


class _Structure:
    """Follows the tags. A document has the attributes of all the document tags around it."""

    def __init__(self) -> None:
        self.open: dict[str, Metadata] = {}

    def see(self, closing: str, name: str, attributes: str) -> Iterable[Metadata | None]:
        name = name.lower()
        if name in SENTENCE_TAGS or not name or attributes.endswith("/"):
            return [None] if name in SENTENCE_TAGS else []
        if name not in DOCUMENT_TAGS and self.open.keys() - {"corpus", name}:
            return []  # a name, a phrase or the like, inside a document
        self.open.pop(name, None)
        if not closing:
            pairs = _ATTRIBUTE.findall(attributes)
            self.open[name] = {key: unescape("".join(value)) for key, *value in pairs}
        return [{key: value for tag in self.open.values() for key, value in tag.items()}]
