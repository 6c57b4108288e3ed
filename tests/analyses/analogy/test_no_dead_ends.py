import numpy as np
import pytest

from anne_lab.analogy import analogy
from anne_lab.neighbours import neighbours
from core.analyses.lexicon.induction import induced


@pytest.mark.parametrize(
    ("base", "argument", "target", "near"),
    [
        ("eat pizza", "sushi", "eat sushi", "noodle|restaurant|food"),
        ("heavy rain", "smoker", "heavy smoker", "drinker|smoke"),
        ("heavy rain", "light", "light rain", "rain|snow"),
        ("drink water", "sip", "sip water", "water|drink"),
        ("the dog barks", "sergeant", "the sergeant barks", "police|officer"),
        ("visit Paris", "New York", "visit New York", "city|trip|travel|tour"),
        ("eat cake", "ice cream", "eat ice cream", "chocolate|vanilla"),
        ("eat ice cream", "cake", "eat cake", "bake|cookie|chocolate"),
        ("drink hot chocolate", "green tea", "drink green tea", "tea"),
        ("turn a blind eye", "ear", "turn a blind ear", "deaf"),
        ("eat a banana", "apple", "eat an apple", "fruit|apple"),
        ("raise a child", "money", "raise money", "money|fund"),
        ("wear a hat", "sunglasses", "wear sunglasses", "wear"),
        ("a cup of tea", "a glass", "a glass of tea", "drink|coffee"),
        ("work hard", "slowly", "work slowly", "move slowly|go slowly"),
        ("sip cider", None, "sip cider", "wine|beer"),
    ],
)
def test_what_a_room_asks_is_answered(english, base, argument, target, near):
    found = analogy(english, base, argument)
    assert found.to_json()["target_surface"] == target
    assert found.neighbours.label.str.contains(near).any()


def test_each_term_says_where_its_vector_is_from(english):
    found = analogy(english, "eat hummus", "ice cream").to_json()
    assert [(each["source"], each["frequency"]) for each in found["terms"][::2]] == [
        ("generated", 0),
        ("stored", 1502),
    ]
    assert (found["target_state"], found["target_frequency"]) == ("not counted by this model", None)
    assert found["target_rank"] is None
    assert found["cautions"] == []


def test_a_rare_phrase_is_induced_from_the_contexts_that_were_counted(toy_model):
    found = neighbours(toy_model, "drink juice")
    assert (found.to_json()["source"], found.to_json()["frequency"]) == ("induced", 2)
    assert "has read only" in found.cautions[0]
    assert neighbours(toy_model, "drink cider").to_json()["source"] == "generated"
    for text in ("drink water", "piano"):
        reading = toy_model.reader.terms(text)[0]
        words, counts = toy_model.contexts.row(reading.row)
        expected = toy_model.a_la_carte.induce(np.repeat(words, counts))
        np.testing.assert_allclose(induced(toy_model, reading.item), expected, atol=1e-4)


@pytest.mark.parametrize(
    ("word", "near"),
    [
        ("kombucha", "ferment|tea|drink"),
        ("Hulu", "stream"),
        ("Snapchat", "social media"),
        ("matcha", "green tea"),
    ],
)
def test_english_induces_its_rare_words(english, word, near):
    found = neighbours(english, word)
    assert "induced from its contexts" in found.summary()
    assert found.neighbours.label.str.contains(near).any()
