import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.analyses.analogy.asking import ask, items, phrases
from core.analyses.analogy.vectors import term
from core.analyses.terms import find_row
from core.corpus import conllu
from core.corpus.passages import Passage
from core.errors import UserError
from core.lexicon.reading import Reader, State
from core.lexicon.suggestions import NoVectorError
from core.lexicon.tally import make_lexicon, tally
from core.settings.training import Thresholds
from tests import toy


@pytest.mark.parametrize(
    ("typed", "reading"),
    [
        ("drink water", "drink water (obj)"),
        ("Drinking the  Water", "drink water (obj)"),
        ("to drink some water.", "drink water (obj)"),
        ("drinking water", "drinking water (compound)"),
        ("broke the ice", "break ice (obj)"),
        ("lose one’s job", "lose job (obj)"),
        ("literary circles", "literary circle (amod)"),
        ("areas of study", "area of study (nmod:of)"),
        ("go to school", "go to school (obl:to)"),
        ("gave up hope", "give up hope (obj)"),
        ("give hope up", "give up hope (obj)"),
        ("the decision was made", "make decision (obj)"),
        ("rules were broken", "break rule (obj)"),
        ("the sun was shining", "sun shine (nsubj)"),
        ("in hot water", "hot water (amod)"),
        ("doesn't make sense", "make sense (obj)"),
        ("have a child", "have child (obj)"),
        ("send an e-mail", "send e-mail (obj)"),
        ("the phone rings", "phone ring (nsubj)"),
        ("the water supply", "water supply (compound)"),
        ("born in May", "bear in may (obl:in)"),
        ("voice over", "voice over (compound)"),
        ("left field", "left field (amod)"),
        ("work hard", "work hard (advmod)"),
        ("come true", "come true (xcomp)"),
        ("men and women", "man and woman (conj)"),
        ("speak English", "speak english (obj)"),
        ("put up with noise", "put up with noise (obl:with)"),
        ("the sky is blue", "blue sky (amod)"),
        ("have a good time", "have good time (obj)"),
        ("turn a blind eye", "turn blind eye (obj)"),
    ],
)
def test_phrases_are_read_as_people_say_them(english, typed, reading):
    assert str(phrases(english, typed)[0]) == reading


def test_an_argument_takes_the_class_of_the_word_that_it_replaces(english):
    assert ask(english, "Drinking the  Water", " Cider ") == ask(english, "drink water", "cider")
    for base, role in (("drink water", "NOUN"), ("cold water", "ADJ")):
        assert ask(english, base, "light", swap="dependent").terms["dependent"].reading.role == role
    for typed, role in (("hall", "NOUN"), ("Hall", "PROPN"), ("london", "PROPN")):
        assert ask(english, "visit city", typed).terms["dependent"].reading.role == role


def test_the_other_readings_are_offered_by_frequency(english):
    readings = phrases(english, "drinking water")
    assert [each.role for each in readings[:2]] == ["compound", "obj"]
    assert phrases(english, "drinking water", "obj") == [readings[1]]
    with pytest.raises(UserError, match="cannot be read as nmod:of"):
        phrases(english, "drink water", "nmod:of")


@pytest.mark.parametrize(
    ("typed", "state", "cause", "offer"),
    [
        ("drink cider", State.RARE, r"too rare \(9×\)", "drink"),
        ("drink theorem", State.UNSEEN, "never seen", "drink"),
        ("drink watr", State.UNKNOWN, "unknown word", "drink water"),
        ("drink watter", State.RARE, "misspelling of “water”", "drink water"),
        ("drink kombucha", State.RARE, "“kombucha” is seen but too rare", "drink"),
        ("for example", State.UNCOUNTED, "links two content words", "example"),
    ],
)
def test_a_term_that_is_not_stored_gets_the_cause_and_a_way_on(english, typed, state, cause, offer):
    with pytest.raises(NoVectorError, match=cause) as raised:
        find_row(english, "relemb", typed)
    assert raised.value.state is state
    assert offer in raised.value.suggestions[0]
    assert all(phrases(english, each) for each in raised.value.suggestions)


@pytest.mark.parametrize(
    ("tree", "typed", "reading"),
    [
        ("work/VERB/0/root hard/ADV/1/advmod", "work hard", "work hard (advmod)"),
        ("come/VERB/0/root true/ADJ/1/xcomp", "come true", "come true (xcomp)"),
        (
            "men:man/NOUN/0/root and/CCONJ/3/cc boys:boy/NOUN/1/conj",
            "men and boys",
            "man and boy (conj)",
        ),
        ("speak/VERB/0/root Welsh/PROPN/1/obj", "speak Welsh", "speak welsh (obj)"),
        ("send/VERB/0/root e-mail/NOUN/1/obj", "send e-mail", "send e-mail (obj)"),
        (
            "run/VERB/0/root out/ADP/4/case of/ADP/2/fixed time/NOUN/1/obl",
            "run out of time",
            "run out of time (obl:out_of)",
        ),
    ],
)
def test_each_counted_kind_of_phrase_is_found_when_typed(tree, typed, reading):
    reader = Reader(make_lexicon(tally(toy.shard(tree)), Thresholds()))
    assert [(str(each), each.frequency) for each in reader.items(typed)[:1]] == [(reading, 1)]


def test_contractions_and_separated_particles_are_read(cases):
    text = (cases / "corpus" / "german.conllu").read_text("utf-8")
    counts = tally(conllu.read([Passage("german", 1, text)]))
    reader = Reader(make_lexicon(counts, Thresholds()))
    for typed, role, count in (("im Hotel schlafen", "obl:in", 1), ("macht die Tür auf", "obj", 2)):
        found = reader.items(typed)[0]
        assert (found.role, found.frequency) == (role, count)


def test_text_without_spaces_is_split_by_the_lexicon():
    rows = [("喝", "喝", "VERB", 0, "root"), ("啤酒", "啤酒", "NOUN", 1, "obj")]
    counts = tally(conllu.read([Passage("chinese", 1, toy.conllu([rows]))]))
    reader = Reader(make_lexicon(counts, Thresholds()))
    assert [str(each) for each in reader.phrases("喝啤酒。")] == ["喝 啤酒 (obj)"]


def test_either_order_is_read_only_where_the_corpus_has_both(english):
    def sentence(*words):
        head = 1 + words.index("nehmen")
        return [
            (w, w, "VERB", 0, "root") if w == "nehmen" else (w, w, "NOUN", head, "obj")
            for w in words
        ]

    text = toy.conllu([sentence("Zeit", "nehmen"), sentence("nehmen", "Platz")])
    counts = tally(conllu.read([Passage("german", 1, text)]))
    reader = Reader(make_lexicon(counts, Thresholds()))
    assert [each.label for each in reader.phrases("nehmen Zeit")] == ["zeit nehmen"]
    assert "obj" not in [each.role for each in english.reader.phrases("piano play")]


def test_the_base_is_not_its_own_target(toy_model):
    with pytest.raises(UserError, match="is the base itself"):
        ask(toy_model, "drink water", "water")


def test_each_stored_label_reads_back_as_its_phrase(english):
    lexicon = english.lexicon
    rows = np.random.default_rng(0).integers(lexicon.stored_words, len(lexicon.vocabulary), 400)
    labels = [lexicon.vocabulary.labels[row] for row in rows]
    assert labels == [lexicon.label(lexicon.item(row)) for row in rows]
    lost = [
        label
        for row, label in zip(rows, labels, strict=True)
        if row not in [each.row for each in english.reader.items(label)]
    ]
    assert lost == []


@given(
    st.text(max_size=30)
    | st.lists(st.sampled_from(["the", "give", "up", "of", "water", "-", "'s", "and", "hard"])).map(
        " ".join
    )
)
def test_any_text_gives_a_row_or_a_message(english, text):
    try:
        assert term(english, items(english, text)[0].item).vector.any()
        assert english.space("relemb").vectors[find_row(english, "relemb", text)].any()
    except UserError as error:
        assert str(error).endswith(".")


def test_neighbours_do_not_depend_on_how_many_or_which_are_asked_for(english):
    space, row = english.space("relemb"), find_row(english, "relemb", "drink water")
    many = space.neighbours(row, 200)
    assert space.neighbours(row, 1) == many[:1]
    assert (
        space.neighbours(row, 3, space.having(["amod"]))
        == [each for each in many if each.role == "amod"][:3]
    )
    exact = np.sort(space.vectors @ space.vectors[row])[::-1]
    np.testing.assert_allclose([each.cosine for each in many], exact[1:201], atol=1e-5)
