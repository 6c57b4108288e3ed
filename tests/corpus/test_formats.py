import io
import random
import re
import tarfile
from contextlib import suppress

import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.corpus import files
from core.corpus.annotation import annotate
from core.corpus.files import File
from core.corpus.formats import by_document, chat, subtitles, treebank
from core.corpus.passages import paragraphs
from core.corpus.surveying import survey
from core.errors import UserError
from core.lexicon.tally import tally
from core.settings import Parsing
from tests import toy
from tests.corpus.samples import FILES, ONE, SENTENCES, TEI, THREE, TWO, pdf

MANGLINGS = 4
CASES = {
    "vertical.vrt": "one token a line",
    "word-lemma-tag.txt": "one token a line",
    "tagged.txt": "tagged text (word_tag)",
    "transcript.cha": "CHAT",
    "letters.xml": "TEI XML",
    "posts.jsonl": "JSON Lines",
    "film.srt": "subtitles",
    "from-pdf.txt": "plain text",
    "ebook.txt": "Project Gutenberg text",
    "texts.tar.gz": "plain text",
}


def saved(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return path


def counted(path):
    """Return a corpus's number of words, and its phrases with their counts."""
    tables = [annotate(*batch, Parsing()) for batch in survey([path], Parsing()).batches()]
    counts = tally(pa.concat_tables(tables).unify_dictionaries().combine_chunks())
    rows = counts.phrases.to_pylist()
    return counts.words, {
        (row["head"], row["dependent"], row["role"]): row["count"] for row in rows
    }


def passages(path, **settings):
    return [each for _, batch in survey([path], Parsing(**settings)).batches() for each in batch]


@pytest.mark.parametrize("name", CASES)
def test_each_format_gives_the_words_and_phrases_of_the_plain_text(cases, name):
    words, phrases = counted(cases / "formats" / name)
    assert (words, phrases) == counted(cases / "formats/plain.txt")
    assert (words, len(phrases)) == (20, 11)
    [source] = survey([cases / "formats" / name]).sources.values()
    assert (source.format, source.encoding) == (CASES[name], "utf-8")


def test_lemmas_before_their_words_are_not_taken_for_them(cases, tmp_path):
    usual = cases / "formats/word-lemma-tag.txt"
    swapped = re.sub(r"(?m)^(\S+)\t(\S+)", r"\2\t\1", usual.read_text("utf-8"))
    assert "open\topened" in swapped
    assert passages(saved(tmp_path / usual.name, swapped)) == passages(usual)


@pytest.mark.parametrize(
    ("name", "years"), [("vertical.vrt", ["1990"]), ("posts.jsonl", ["1990", "1991", "1992"])]
)
def test_years_are_kept(cases, name, years):
    assert survey([cases / "formats" / name]).documents.column("year").to_pylist() == years


@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
@pytest.mark.parametrize("name", FILES)
def test_formats_as_their_programs_write_them(tmp_path, name, line_end):
    content, format, metadata = FILES[name]
    if isinstance(content, str):
        content = content.encode().replace(b"\n", line_end)
    corpus = survey([saved(tmp_path / name, content)], Parsing())
    assert [source.format for source in corpus.sources.values()] == [format]
    assert " ".join(each.text for each in passages(tmp_path / name)) == " ".join(SENTENCES)
    assert corpus.documents.metadata(0) == metadata


@pytest.mark.parametrize("name", ["plus.cupt", "token-table.csv"])
def test_a_files_own_parse_is_used(cases, name):
    assert counted(cases / "corpus" / name) == counted(cases / "corpus/ud.conllu")
    assert survey([cases / "corpus" / name]).characters("text") == 0


PENN = {"DET": "DT", "NOUN": "NN", "VERB": "VBP", "ADJ": "JJ", "ADP": "IN", "PUNCT": "."}
PARSED = {  # the first lines, and a word's line
    "x.conll": ("", "{n}\t{form}\t{lemma}\t{penn}\t{penn}\t_\t{head}\t{dep}\t_\t_"),
    "2009.txt": ("", "{n}\t{form}\t{lemma}\t_\t{penn}\t_\t_\t_\t{head}\t_\t{dep}\t_\t_\t_"),
    "corenlp.txt": ("", "{n}\t{form}\t{lemma}\t{penn}\tO\t{head}\t{dep}"),
    "malt.tab": ("", "{form}\t{lemma}\t{tag}\t{head}\t{dep}"),
    "spaces.conll": ("", "{n}  {form} {lemma} {tag} _ _ {head} {dep} _ _"),
    "sketch.vert": ("<doc>\n", "{form}\t{penn}\t{lemma}-x\t{n}\t{head}\t{dep}"),
    "korp.vrt": (
        "<!-- #vrt positional-attributes: lemma word deprel dephead ref pos -->\n",
        "{lemma}\t{form}\t{dep}\t{head}\t{n}\t{tag}",
    ),
    "a.conllup": (
        "# global.columns = ID FORM UPOS HEAD DEPREL LEMMA\n",
        "{n}\t{form}\t{tag}\t{head}\t{dep}\t{lemma}",
    ),
    "pandas.csv": (
        "Token ID,Token,Lemma,UPOS,Head Token ID,Dep Rel\n",
        "{n}.0,{form},{lemma},{tag},{head}.0,{dep}",
    ),
    "spacyr.csv": (
        '"","doc_id","token_id","token","lemma","pos","head_token_id","dep_rel"\n',
        '"1","text1",{n},"{form}","{lemma}","{tag}",{own_head},"{dep}"',
    ),
}


@pytest.mark.parametrize("name", PARSED)
def test_a_parse_is_found_in_whatever_columns(tmp_path, name):
    top, pattern = PARSED[name]
    sentences = list(toy.sentences(20))
    lines = (
        pattern.format(
            n=n, form=form, lemma=lemma, tag=tag, penn=PENN[tag], head=head, dep=dep,
            own_head=head or n,
        ) + ("\n\n" if n == len(rows) else "\n")
        for rows in sentences
        for n, (form, lemma, tag, head, dep) in enumerate(rows, 1)
    )  # fmt: skip
    path = saved(tmp_path / name, top + "".join(lines))
    assert survey([path]).characters("text") == 0
    assert counted(path) == counted(saved(tmp_path / "ud.conllu", toy.conllu(sentences)))


def test_transcripts_are_read_in_parts_with_the_same_result(cases, tmp_path, monkeypatch):
    paths = [saved(tmp_path / name, FILES[name][0]) for name in ("eve.cha", "film.vtt")]
    whole = [passages(path) for path in [*paths, cases / "formats/film.srt"]]
    assert [(each.line, each.document) for each in whole[0]] == [(5, 0), (12, 0), (8, 1)]
    monkeypatch.setattr(chat, "UTTERANCES_AT_ONCE", 1)
    monkeypatch.setattr(subtitles, "LINES_AT_ONCE", 2)
    assert [passages(path) for path in [*paths, cases / "formats/film.srt"]] == whole


def test_a_parse_can_be_set_aside(cases):
    found = passages(cases / "corpus/ud.conllu", reparse=True)
    assert (found[0].line, found[0].text) == (2, "Guests drank cold water in cafés.")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("a wood-\n  en gate", "a wooden gate"),
        ("ap\xad\nples and ﬂowers", "apples and flowers"),
        ("\x1b[1mbold\x1b[0m tea\0", "bold tea"),
        ("a well-\nknown Anglo-\nSaxon", "a well-known Anglo-Saxon"),
        ("her mother-in-\nlaw", "her mother-in-law"),
        ("co-operate, or co-\noperate", "co-operate, or co-operate"),
        ("blue sky, sky-\nblue", "blue sky, sky-blue"),
        ("any one, anyone, any-\none", "any one, anyone, anyone"),
        ("pre-\nand post-war, 1914-\n18 -\nso", "pre- and post-war, 1914- 18 - so"),
    ],
)
def test_words_broken_at_a_lines_end_are_mended(text, expected):
    first, second = paragraphs(io.StringIO(f"{text}\n\nNext."), "")
    assert (first.text, second.line) == (expected, text.count("\n") + 3)


def test_a_pdfs_passages_have_their_pages_and_a_scan_is_explained(tmp_path):
    found = passages(saved(tmp_path / "a.pdf", pdf([["Preface", ONE], [], [TWO]])))
    assert [(each.line, each.text) for each in found] == [(1, "Preface"), (1, ONE), (3, TWO)]
    with pytest.raises(UserError, match="needs OCR"):
        passages(saved(tmp_path / "a.pdf", pdf([[], []])))


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.xml", f"<TEI>\n<p>{ONE}\n</TEI>", "a.xml, line 3 is not valid XML"),
        ("a.xml", f"<TEI>\n<p>{ONE}</p>", "a.xml, line 2 is not valid XML"),
        ("a.xml", TEI.replace('"gate">', '"&a;&a;">'), "entity, gate, that .* holds others"),
        ("a.jsonl", f'{{"text": "{ONE}"}}\n\n{{"text": \n', "a.jsonl, line 3 is not valid JSON"),
        ("a.csv", f"id,text\n1,{ONE}\n2,Tea, please\n", "a.csv, line 3 has 3 cells"),
        ("a.csv", f'id,text\n1,"{ONE}\n2,{TWO}\n', "a.csv, line 2: a quotation mark"),
        ("a.pdf", "%PDF-1.4 cut", "a.pdf is damaged"),
        ("a.docx", "PK", "a.docx cannot be read"),
        ("a.TextGrid", 'File type = "ooTextFile"\n', "a.TextGrid is damaged"),
        ("a.tar.gz", "Tea.", "a.tar.gz is damaged"),
        ("a.doc", "Tea.", "a.doc .* Save it as .docx"),
    ],
)
def test_a_damaged_file_is_named_with_the_place_and_the_cause(tmp_path, name, content, message):
    with pytest.raises(UserError, match=message):
        survey([saved(tmp_path / name, content)])


@pytest.mark.parametrize("name", FILES)
def test_a_mangled_file_is_read_or_refused_with_a_message(tmp_path, name):
    whole, draw = saved(tmp_path / name, FILES[name][0]).read_bytes(), random.Random(0)
    for _ in range(MANGLINGS):
        at, extra = draw.randrange(len(whole)), bytes([draw.choice(b'\t\n<>"&*,1 ')])
        rest = whole[at + draw.choice([0, 1, 9, 9999]) :]
        with suppress(UserError):
            assert passages(saved(tmp_path / name, whole[:at] + extra + rest), check=False)


def test_xml_reads_no_other_file(tmp_path):
    other = saved(tmp_path / "other.txt", THREE)
    xml = f'<!DOCTYPE TEI [<!ENTITY x SYSTEM "{other.as_uri()}">]><TEI><p>{ONE}&x;</p></TEI>'
    assert [each.text for each in passages(saved(tmp_path / "a.xml", xml))] == [ONE]


def test_a_tar_is_never_unpacked_and_has_a_limit(tmp_path, monkeypatch):
    with tarfile.open(tmp_path / "a.tgz", "w:gz") as archive:
        for name, text in {"../up.txt": ONE, "./b/._c.txt": TWO, "./b/c.txt": THREE}.items():
            entry = tarfile.TarInfo(name)
            entry.size = len(text)
            archive.addfile(entry, io.BytesIO(text.encode()))
        link = tarfile.TarInfo("link.txt")
        link.type, link.linkname = tarfile.SYMTYPE, "../up.txt"
        archive.addfile(link)
    found = [(each.source, each.text) for each in passages(tmp_path / "a.tgz")]
    assert found == [("a.tgz/up.txt", ONE), ("a.tgz/b/c.txt", THREE)]
    monkeypatch.setattr(files, "MAX_UNPACKED_BYTES", 100)
    with pytest.raises(UserError, match=r"a\.tgz unpacks to .* The limit is"):
        survey([tmp_path / "a.tgz"])


def test_cells_that_hold_whole_speeches_are_read_whole(shared):
    corpus = survey([shared / "dated/state-of-the-union.csv.xz"], Parsing(where=("year=1946",)))
    assert corpus.notes[0] == "1 of 233 documents have year=1946."
    assert corpus.documents.metadata(0).keys() == {"year", "president", "party"}
    assert corpus.characters() > 131_072


@given(st.integers(1, 3000))
def test_conllu_is_cut_between_sentences_only(size):
    text = "".join(f"# newdoc id = {n}\n{toy.treebank(4, n)}" for n in range(3))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(treebank, "BLOCK_CHARACTERS", size)
        items = treebank.recognise(text).read(File("", "", lambda: io.BytesIO(text.encode())))
        found = list(by_document(items))
    assert "".join(each.text for _, _, each in found) == text
    assert {number: metadata["id"] for number, metadata, _ in found} == {0: "0", 1: "1", 2: "2"}
    assert all(text.split("\n")[each.line - 1].startswith(("1\t", "#")) for _, _, each in found)


@pytest.mark.parametrize("mark", ";,")
def test_a_table_of_tokens_may_have_a_spreadsheets_separator(cases, tmp_path, mark):
    clean = cases / "formats" / "word-lemma-tag.txt"
    again = saved(tmp_path / "a.txt", clean.read_text("utf-8").replace("\t", mark))
    assert counted(again) == counted(clean)


@pytest.mark.parametrize("around", ["The cats corpus\n\n{}", "Cats\t\t\n{}", "```text\n{}```\n"])
def test_a_title_or_fence_around_a_table_of_tokens_is_no_word(cases, tmp_path, around):
    clean = cases / "formats" / "word-lemma-tag.txt"
    again = saved(tmp_path / "a.txt", around.format(clean.read_text("utf-8")))
    assert counted(again) == counted(clean)


def test_the_names_of_columns_may_stand_between_no_break_spaces(tmp_path):
    rows = "dogs\tdog\tNOUN\t1\t2\tnsubj\nbark\tbark\tVERB\t2\t0\troot\n\n" * 3
    header = "# global.columns = FORM LEMMA UPOS ID HEAD DEPREL\n"
    clean = saved(tmp_path / "a.conllup", header + rows)
    again = saved(tmp_path / "b.conllup", header.replace(" ", "\xa0") + rows)
    assert counted(again) == counted(clean)
    assert counted(clean)[0] == 6
