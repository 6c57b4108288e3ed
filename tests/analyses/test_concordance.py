from collections import Counter

import numpy as np
import pyarrow as pa
import pytest

from anne_lab.concordance import concordance as ask
from core.analyses.lexicon import concordance as lines
from core.analyses.lexicon.concordance import concordance, item_at, read_item
from core.corpus import conllu, shards
from core.corpus.lines import CONTEXT_TOKENS
from core.corpus.passages import Passage
from core.errors import UserError
from core.io.files import open_text
from tests import toy


def table(text, source="text.conllu"):
    return conllu.read([Passage(source=source, line=1, text=text)])


def marked(model, text, role=""):
    found = concordance(model, read_item(model, text, role))
    return [[token.text for token in line.match if token.marked] for line in found.lines]


def assert_lines_equal_counts(model, sample=60):
    lexicon, random = model.lexicon, np.random.default_rng(0)
    phrases = [lexicon.phrase(lexicon.seen, at) for at in range(len(lexicon.seen.head))]
    joined = [word for word in range(len(lexicon.words)) if "_" in lexicon.lemma(word)]
    for items in (phrases, range(len(lexicon.words)), lexicon.forms["form"].to_pylist(), joined):
        for at in random.permutation(len(items))[:sample]:
            found = concordance(model, items[at], limit=10**6)
            assert len(found.lines) == found.frequency > 0, found.label


@pytest.mark.parametrize("name", ["ud.conllu", "spacy-labels.conllu"])
def test_both_words_are_marked_under_either_scheme(model_of, cases, name):
    model = model_of(table((cases / "corpus" / name).read_text("utf-8")))
    assert [len(words) for words in marked(model, "drink water")] == [2, 2]
    assert marked(model, "drink in café")[0][1] == "cafés"
    assert marked(model, "give up trade") == [["gave", "up", "trade"]]
    assert_lines_equal_counts(model)


def test_german_contractions_and_separable_verbs(model_of, cases):
    model = model_of(table((cases / "corpus/german.conllu").read_text("utf-8")))
    assert model.lexicon.expansions("im")[0] == ("in", "dem")
    assert not model.lexicon.spelled("machen")
    assert marked(model, "Tür aufmachen") == [["macht", "Tür", "auf"], ["Tür", "aufgemacht"]]
    [line] = concordance(model, read_item(model, "im Hotel schlafen")).lines
    assert str(line) == "Gäste [schlafen] im [Hotel]."
    assert str(concordance(model, "dem").lines[0]) == "Gäste schlafen [im] Hotel."
    assert_lines_equal_counts(model)


def test_hyphenated_words_and_contents_of_containers(model_of):
    model = model_of(
        toy.shard(
            "sent:send/VERB/0/root e/NOUN/4/compound~ -/PUNCT/4/punct~ mails:mail/NOUN/1/obj",
            "drank:drink/VERB/0/root cups:cup/NOUN/1/obj of/ADP/4/case tea/NOUN/2/nmod",
            "worn:wear/VERB/4/amod~ -/PUNCT/1/punct~ out/ADP/1/prt shoes:shoe/NOUN/0/root",
        )
    )
    assert marked(model, "send e-mail") == [["sent", "e-mails"]]
    assert marked(model, "drink tea") == [["drank", "tea"]]
    assert_lines_equal_counts(model)


def test_lines_show_and_filter_by_their_documents(model_of):
    texts = [toy.conllu(toy.sentences(4, seed)) for seed in range(3)]
    passages = [Passage("talks.conllu", 1, text, number) for number, text in enumerate(texts)]
    about = {"file": ["talks.conllu"] * 3, "words": [32] * 3, "year": ["1850", "1910", "1990"]}
    model = model_of(conllu.read(passages), documents=pa.table(about | {"line": ["a", "b", ""]}))
    found = ask(model, "the", form=True, where="year=1900..")
    assert Counter(found.lines.year) == {"1910": 8, "1990": 8}
    assert set(found.lines["line (document)"]) == {"b", ""}
    assert found.extent() == "The corpus has it 24 times. Of these, the chosen documents have 16."
    assert found.to_json()["lines"][0]["metadata"]["year"] in {"1910", "1990"}
    few = ask(model, "the", form=True, k=1, where=["year=1850"])
    assert few.extent().endswith("24 times. Here is 1 from the chosen documents.")
    with pytest.raises(UserError, match=r"no “party”. They have: file, year"):
        ask(model, "the", form=True, where="party=Whig")


def test_a_line_has_its_sentence_and_its_place(model_of):
    first, second = toy.sentences(2)
    first[4] = ("Café’s", "café’s", *first[4][2:])
    model = model_of(table(toy.conllu([second, first]), "talk/a.conllu"))
    [line] = concordance(model, "CAFÉ'S").lines
    words = [row[0] for row in first]
    assert line.record() == {
        "source": "talk/a.conllu",
        "line": 11,
        "left": " ".join(words[:4]),
        "match": "[Café’s]",
        "right": " ".join(words[5:]),
    }


def test_names_are_found_under_their_placeholders(model_of):
    rows = [
        ("Marys", "mary", "PROPN", 2, "nsubj"),
        ("saw", "see", "VERB", 0, "root"),
        ("Newer", "new", "ADJ", 4, "amod"),
        ("Towns", "town", "PROPN", 2, "obj"),
    ]
    plain = table(toy.conllu([rows]))
    columns = dict(zip(plain.column_names, plain.columns, strict=True))
    named = shards.tokens(columns | {"entity": pa.array(["PERSON", "", "GPE", "GPE"])})
    model = model_of(named, entities=True)
    assert marked(model, "see location") == [["saw", "Towns"]]
    assert_lines_equal_counts(model)


def test_a_treebanks_lines_equal_its_counts(model_of, shared):
    path = min((shared / "benchmarks" / "conllu").glob("*en*.conllu*"))
    with open_text(path) as stream:
        text = stream.read(400_000).rpartition("\n\n")[0]
    assert_lines_equal_counts(model_of(table(text)), sample=40)


def test_a_sample_is_spread_and_fixed_and_the_search_stops_early(model_of, monkeypatch):
    texts = [toy.conllu(toy.sentences(30, seed)) for seed in range(40)]
    rare = [("Okapi", "okapi", "NOUN", 0, "root")]
    texts[17] += toy.conllu([rare])
    model = model_of(*(table(text, f"{number}.conllu") for number, text in enumerate(texts)))
    searched, search = [], lines.occurrences
    monkeypatch.setattr(lines, "occurrences", lambda *a: searched.append(a) or search(*a))
    found = concordance(model, "the")
    assert (found.frequency, len(found.lines)) == (2400, 20)
    assert len({line.source for line in found.lines}) == 10
    assert len(searched) < 20
    assert concordance(model, "the") == found
    assert [line.source for line in concordance(model, "okapi").lines] == ["17.conllu"]


def test_an_endless_sentence_is_cut(model_of):
    rows = [("okapi" if n == 300 else "and", "_", "X", int(n > 0), "dep") for n in range(600)]
    [line] = concordance(model_of(table(toy.conllu([rows]))), "okapi").lines
    assert line.left.split() == line.right.split()[::-1] == ["…"] + ["and"] * CONTEXT_TOKENS


def test_rare_unseen_and_unknown_terms(toy_model):
    assert marked(toy_model, "Drink the  juice") == [["drink", "juice"]] * 2
    assert concordance(toy_model, read_item(toy_model, "drink cider")).frequency == 0
    with pytest.raises(UserError, match=r"“ciderr” is an unknown word.* cider"):
        read_item(toy_model, "ciderr")
    with pytest.raises(UserError, match="cannot be read as VERB"):
        read_item(toy_model, "cider", "VERB")


@pytest.mark.parametrize("space", ["relemb", "cwm"])
def test_every_neighbour_opens_its_lines(toy_model, space):
    for neighbour in toy_model.space(space).neighbours(5, 4):
        found = concordance(toy_model, item_at(toy_model, space, neighbour.row), 3)
        assert (found.label, found.frequency) == (neighbour.label, neighbour.frequency)
        assert len(found.lines) == 3


def test_many_items_are_found_as_each_alone_is_with_one_reading_of_a_shard(toy_model, monkeypatch):
    lexicon, read, paths = toy_model.lexicon, shards.read, []
    items = [3, "water", "zzz", *(lexicon.phrase(lexicon.seen, at) for at in (0, 7, 40))]
    alone = {item: [x.rows.tolist() for x in lines.search(toy_model, item)] for item in items}
    monkeypatch.setattr(shards, "read", lambda path: paths.append(path) or read(path))
    together = {item: [] for item in items}
    for item, found in lines.search_all(toy_model, items):
        together[item].append(found.rows.tolist())
    assert together == alone
    assert [item for item in items if not alone[item]] == ["zzz"]
    assert len(paths) == len(set(paths)) > 0
