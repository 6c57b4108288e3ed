import gzip

import pandas as pd
import pytest

from core.corpus.sources import Source
from core.corpus.surveying import survey
from core.errors import UserError
from core.settings import Parsing, Settings
from tests import toy
from tests.corpus.samples import ONE, THREE, TWO

TREEBANK = toy.treebank(30)


def surveyed(folder, files, **settings):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return survey([folder], Parsing(**settings))


def rows(corpus):
    return corpus.documents.table.drop_columns("words").to_pylist()


def test_text_in_another_language_is_refused(cases):
    path = cases / "corpus/italian.txt"
    with pytest.raises(UserError, match=r"italian\.txt .* not English.* looks like Italian"):
        survey([path], Parsing())
    assert not survey([path], Parsing(model="it_core_news_sm")).notes
    assert not survey([path], Parsing(check=False)).notes


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("water 12 0.5 77\ntea 3 0.25\n" * 20, "mostly numbers"),
        ("for (i = 0; i < n; i++) { total_sum = items[i] }\n" * 9, "markup, tags or code"),
        ("plant plant n\nwater water n x\n" * 20, "words come twice"),
        ("".join(f"{a}{b}ing\n" for a in "bcdfghjklmnprstvw" for b in "abcdefghilmnop"), "list"),
    ],
)
def test_what_is_not_prose_is_refused(tmp_path, text, cause):
    with pytest.raises(UserError, match=rf"a\.txt was read as plain text\. It is not .*{cause}"):
        surveyed(tmp_path, {"a.txt": text})


def test_a_stray_file_that_is_not_prose_is_named_and_left_out(tmp_path):
    corpus = surveyed(tmp_path, {"a.txt": toy.text(200), "sums.txt": "12 + 34 = 46\n" * 9})
    assert rows(corpus) == [{"file": "a.txt"}]
    assert corpus.notes[0].startswith("Skipped: sums.txt was read as plain text. It is not prose")


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"\tthe\tDET": "\t<unknown>\tDET"}, r"22% of its lemmas are the placeholder <unknown>"),
        ({"nsubj": "subj", "\tobj": "\tcomp:obj", "amod": "mod"}, "labels are not supported"),
    ],
)
def test_one_useless_parse_among_good_ones_stops_the_build(tmp_path, changes, message):
    text = TREEBANK
    for old, new in changes.items():
        text = text.replace(old, new)
    files = {"a.conllu": toy.treebank(900, seed=1), "z.conllu": text}
    with pytest.raises(UserError, match=rf"z\.conllu .*{message}.* parsing\.reparse"):
        surveyed(tmp_path, files)


def test_a_treebank_without_lemmas_is_said_to_have_none(tmp_path):
    sentences = [[(row[0], "_", *row[2:]) for row in each] for each in toy.sentences(20)]
    [note] = surveyed(tmp_path, {"a.conllu": toy.conllu(sentences)}).notes
    assert note.startswith("a.conllu: no lemmas")


def test_one_bad_byte_stops_the_build_at_its_line_and_an_encoding_can_be_named(tmp_path):
    files = {"new.txt": "The café.\n", "old.txt": f"{ONE}\nCrème brûlée.".encode("cp1252")}
    with pytest.raises(UserError, match=r"old\.txt, line 2: a character is not UTF-8"):
        surveyed(tmp_path, files)
    corpus = surveyed(tmp_path, files, encoding="windows-1252")
    assert [each.text for each in next(corpus.batches())[1]] == ["The café.", ONE, "Crème brûlée."]
    assert [each.encoding for each in corpus.sources.values()] == ["utf-8", "cp1252"]


def test_duplicates_and_paperwork_are_named_and_left_out(tmp_path):
    extra = {
        "LICENSE.txt": ONE,
        "README.md": TWO,
        "x-ud-dev.txt": THREE,
        "y.conllu.gz": gzip.compress(TREEBANK.replace("\n", "\r\n").encode()),
    }
    corpus = surveyed(tmp_path, {"x-ud-dev.conllu": TREEBANK} | extra)
    assert rows(corpus) == [{"file": "x-ud-dev.conllu"}]
    assert [note.split()[1] for note in corpus.notes] == list(extra)


def test_folders_are_metadata(tmp_path):
    files = {"all/news/1990/a.txt": ONE, "all/news/2000/a.txt": TWO, "all/talk/b.txt": THREE}
    found = [(row["folder"], row["subfolder"]) for row in rows(surveyed(tmp_path, files))]
    assert found == [("news", "1990"), ("news", "2000"), ("talk", "")]
    apart = survey([tmp_path / "all/news/1990", tmp_path / "all/news/2000"])
    assert rows(apart) == [{"file": f"{year}/a.txt", "folder": year} for year in ("1990", "2000")]


def test_comments_start_documents(tmp_path):
    a, b, c = (toy.conllu(toy.sentences(1, seed)) for seed in range(3))
    files = {
        "a.conllu": f"# newdoc id = x\n# meta::year = 1990\n{a}# speaker = A\n{b}# newdoc\n{c}",
        "b.conllu": f"# sent_id = 1\n# year = 1\n{a}# sent_id = 2\n# year = 1\n{b}# year = 2\n{c}",
    }
    corpus = surveyed(tmp_path, files)
    found = [(row["id"], row["year"]) for row in rows(corpus)]
    assert found == [("x", "1990"), ("", ""), ("", "1"), ("", "2")]
    assert [each.document for each in next(corpus.batches())[1]] == [0, 1, 2, 3]


@pytest.mark.parametrize(
    ("name", "keys"),
    [
        ("about.csv", ["A.txt", "b.txt"]),
        ("about.tsv", ["a", "b"]),
        ("about.xlsx", ["C:\\texts\\a.txt", "texts/b.txt"]),
    ],
)
def test_a_sheet_is_keyed_by_file_name(tmp_path, name, keys):
    sheet = pd.DataFrame({"File": keys[::-1], "Year": ["2000", "1990"]})
    if name.endswith("xlsx"):
        sheet.to_excel(tmp_path / name, index=False)
    else:
        sheet.to_csv(tmp_path / name, index=False, sep="\t" if name.endswith("tsv") else ";")
    corpus = surveyed(tmp_path, {"a.txt": ONE, "b.txt": TWO, "c.txt": THREE})
    assert [row["year"] for row in rows(corpus)] == ["1990", "2000", ""]
    assert corpus.notes[1] == f"{name} has no row for 1 of the documents, such as c.txt."


@pytest.mark.parametrize(
    ("sheet", "message"),
    [("name,year\nx,1\n", "No column of s.csv names"), ("name,year\na,1\na,2\n", "line 3: “a”")],
)
def test_a_named_sheet_that_does_not_fit_is_refused(tmp_path, sheet, message):
    with pytest.raises(UserError, match=message):
        surveyed(tmp_path, {"a.txt": ONE, "s.csv": sheet}, metadata=str(tmp_path / "s.csv"))


def test_a_subset_keeps_its_documents_text_and_numbers_them_anew(tmp_path):
    files = {"a.txt": "Tea.", "b.csv": f"year,text\n1990,{ONE}\n1991,\n1992,{TWO}\n1993,{THREE}\n"}
    corpus = surveyed(tmp_path, files, where=("year=1991..",))
    assert [(each.document, each.text) for each in next(corpus.batches())[1]] == [
        (0, TWO),
        (1, THREE),
    ]
    assert [row["year"] for row in rows(corpus)] == ["1992", "1993"]
    assert corpus.characters() == len(TWO + THREE) and "2 of 4 documents" in corpus.notes[0]
    with pytest.raises(UserError, match="No document has all of"):
        surveyed(tmp_path, files, where=("year=1990", "file=a.txt"))


def test_records_of_format_1_load():
    assert Source(name="a", kind="text", characters=1, sha256="").format == ""
    assert Settings.model_validate({"parsing": {"entities": False}}).parsing.where == ()
