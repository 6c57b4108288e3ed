"""Wordings, contractions, totals, and tokens that stand in two phrases."""

import shutil
from collections import Counter

import numpy as np
import pyarrow as pa
import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.corpus import shards
from core.lexicon import slots, wordings
from core.lexicon.bags import phrase_bags
from core.lexicon.compacting import without_hapaxes
from core.lexicon.lexicon import SIDES, Lexicon, Phrase
from core.lexicon.stream import Encoder
from core.lexicon.tally import make_lexicon, tally
from core.registry.model import Model
from core.settings.training import Thresholds
from tests import toy

EVERYTHING = Thresholds(word=1, name=1, phrase=1, compound=1, phrase_word=1, form=1)


@pytest.fixture(scope="module")
def old(cases, tmp_path_factory):
    """The lexicon of a model of format 1."""
    folder = tmp_path_factory.mktemp("format-1")
    shutil.unpack_archive(cases / "format-1" / "stored.tar.xz", folder, filter="data")
    return Model(folder / "registry" / "novels").lexicon


def surfaces(tmp_path, *trees):
    shard = toy.shard(*trees)
    shards.write(shard, tmp_path / "0.parquet")
    plain = make_lexicon(tally(shard), EVERYTHING)
    counts = wordings.count_files([tmp_path / "0.parquet"], Encoder(plain))
    chosen = wordings.choose(counts, len(plain.stored.head))
    lexicon = Lexicon(plain.words, plain.forms, plain.phrases, wordings=chosen)
    items = map(lexicon.item, range(lexicon.stored_words, len(lexicon.frequencies)))
    return {lexicon.label(item): lexicon.surface(item) for item in items}


def verb_and_object(verb, article, noun):
    return f"{verb}/VERB/0/root {article}/DET/3/det {noun}/NOUN/1/obj"


def test_the_commonest_frame_wins_and_is_shown_with_the_bare_verb_if_that_is_usual(tmp_path):
    assert surfaces(
        tmp_path,
        *[verb_and_object("Opened:open", "the", "door")] * 3,
        *[verb_and_object("Open", "the", "door")] * 2,
        *[verb_and_object("opens:open", "a", "door")] * 4,
        *["baking:bake/VERB/0/root powder/NOUN/1/obj"] * 20,
        "bake/VERB/0/root powder/NOUN/1/obj",
    ) == {"open door": "open the door", "bake powder": "baking powder"}


def test_a_wording_holds_no_other_content_word_and_keeps_particles_and_names(tmp_path):
    assert surfaces(
        tmp_path,
        "drank:drink/VERB/0/root cold/ADJ/3/amod beers:beer/NOUN/1/obj",
        "gave:give/VERB/0/root hope/NOUN/1/obj up/ADP/1/compound:prt",
        "went:go/VERB/0/root because/SCONJ/4/case of/ADP/2/fixed Mary/PROPN/1/obl",
        "sent:send/VERB/0/root e/NOUN/1/obj~ -/NOUN/1/obj~ mails:mail/NOUN/1/obj",
    ) == {
        "drink beer": "drink beer",
        "cold beer": "cold beers",
        "give up hope": "gave hope up",
        "go because of mary": "went because of Mary",
        "send e-mail": "sent e-mails",
    }


def test_the_counts_of_wordings_stay_bounded_and_keep_the_commonest():
    def part(number):
        texts = ["usual", "usual", *(f"{number} {each}" for each in range(100))]
        columns = {"phrase": [0] * 102, "wording": texts, "frame": texts, "count": [1] * 102}
        return pa.table(columns)

    counts = wordings.merge(map(part, range(50)))
    assert len(counts) == wordings.MAX_CANDIDATES
    assert wordings.choose(counts, 2)["surface"].to_pylist() == ["usual", None]


def test_a_built_model_has_wordings_and_an_old_one_shows_usual_forms(toy_model, old):
    reading = toy_model.reader.phrases("guest drink")[0]
    assert toy_model.lexicon.surface(reading.item) == "the guests drink"
    good, heaven = (old.spelled(lemma)[0] for lemma in ("good", "heaven"))
    assert old.surface(Phrase(heaven, good, "amod")) == "good heavens"


def test_a_token_in_two_phrases_is_a_context_of_neither():
    shard = toy.shard(
        "guest/NOUN/2/nsubj drink/VERB/0/root glass/NOUN/2/obj of/ADP/5/case wine/NOUN/3/nmod"
    )
    lexicon = make_lexicon(tally(shard), EVERYTHING)
    tokens = Encoder(lexicon).encode(shard)
    bags = phrase_bags(tokens, np.zeros(len(tokens), bool), tokens["word"] >= 0)
    labels = lexicon.vocabulary.table["label"].to_pylist()
    contexts = np.split(bags.contexts, bags.bounds[1:-1])
    assert {
        labels[target]: {labels[word] for word in words}
        for target, words in zip(bags.targets, contexts, strict=True)
    } == {
        "guest drink": {"glass", "wine"},
        "drink wine": {"guest", "glass"},
        "glass of wine": {"guest", "drink"},
    }


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 20)), min_size=1, max_size=60))
def test_totals_stay_exact_without_hapaxes(tmp_path_factory, pairs):
    shard = toy.shard(*(f"v{verb}/VERB/0/root n{noun}/NOUN/1/obj" for verb, noun in pairs))
    whole, folder = (
        make_lexicon(tally(shard), Thresholds().for_corpus(1)),
        tmp_path_factory.mktemp("l"),
    )
    without_hapaxes(whole).save(folder)
    compact, counts = Lexicon.load(folder), Counter(pairs)
    assert compact.patterns.format == 2 and 1 not in compact.seen.frequency
    assert slots.role_totals(compact, "obj") == slots.Totals(Counter(counts.values()), exact=True)
    for side, letter, place in zip(SIDES, "nv", (1, 0), strict=True):
        for word in range(len(compact.words)):
            own = [n for pair, n in counts.items() if f"{letter}{pair[place]}" == whole.lemma(word)]
            totals = slots.slot_totals(compact, word, "obj", side)
            assert (totals.tokens, totals.types, totals.hapaxes) == (
                sum(own),
                len(own),
                own.count(1),
            )
            assert slots.tokens_by_word(compact, "obj", side)[word] == sum(own)


def test_only_a_compact_lexicon_of_format_1_lacks_its_hapaxes(english, old):
    assert slots.role_totals(english.lexicon, "obj").exact
    compact = without_hapaxes(old)
    released = Lexicon(compact.words, compact.forms, compact.phrases)
    assert not slots.role_totals(released, "obj").exact


@pytest.mark.parametrize(
    ("head", "dependent", "role", "kind"),
    [
        (("work", "VERB"), ("hard", "ADV"), "advmod", "phrases with adverbs"),
        (("man", "NOUN"), ("woman", "NOUN"), "conj", "coordinated words"),
        (("run", "VERB"), ("time", "NOUN"), "obl:out_of", "prepositions of 2 words"),
        (("visit", "VERB"), ("paris", "PROPN"), "obj", "phrases with names"),
    ],
)
def test_only_format_2_counts_the_new_patterns(old, toy_model, head, dependent, role, kind):
    assert old.patterns.left_out(role, head, dependent) == kind
    assert toy_model.lexicon.patterns.left_out(role, head, dependent) == ""
