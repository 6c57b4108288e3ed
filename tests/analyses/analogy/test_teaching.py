import pandas as pd
import pytest

from anne_lab.analogy import analogy
from anne_lab.neighbours import neighbours
from anne_lab.study import study
from core.analyses.analogy.teaching import teach
from core.errors import UserError

LESSONS = """kick the bucket = die

Kombucha:
We drank cold kombucha, a sweet fermented tea, from the bottle.
Kombucha = a fizzy drink brewed with sugar and yeast.

She poured a glass of kombucha instead of beer.
"""


@pytest.fixture
def file(tmp_path):
    (tmp_path / "mine.txt").write_text(LESSONS, encoding="utf-8-sig", newline="\r\n")
    return tmp_path / "mine.txt"


def test_a_paraphrase_is_the_base_of_an_analogy(english, file):
    found = analogy(english, "kicked the bucket", "pail", method="offset", teach=file)
    assert found.terms.source.tolist() == ["taught", "stored", "stored"]
    assert found.neighbours.label.str.contains("die").any()
    literal = analogy(english, "kicked the bucket", "pail", method="offset")
    assert not literal.neighbours.label.str.contains("die").any()


def test_sentences_give_a_rare_word_its_meaning(english, file):
    found = neighbours(english, "kombucha", teach=file)
    assert "taught from 3 sentences" in found.summary()
    assert found.neighbours.label.str.contains("drink|tea|beer|juice|beverage").sum() >= 3
    assert analogy(english, "drink kombucha", teach=file).terms.source[2] == "taught"


def test_a_study_measures_a_taught_base_by_its_taught_vector(english, file):
    sheet = pd.DataFrame({"base": ["kick the bucket"], "argument": ["pail"]})
    taught, literal = (study(english, sheet, method="copy", teach=x).rows for x in (file, None))
    assert [each.base_source.item() for each in (taught, literal)] == ["taught", "stored"]
    die, bucket = (
        english.inventory.words[english.reader.words(x)[0].row] for x in ("die", "bucket")
    )
    assert taught.base_sim_dep.item() == pytest.approx(die @ bucket, abs=1e-4)
    assert literal.base_sim_dep.item() > die @ bucket + 0.1


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Just a sentence.", "line 1: write"),
        ("tea = coffee\nmilk = ciderr", "line 2: “ciderr” is an unknown word"),
        ("tea = coffee\n\nteas = milk", "line 3: “tea” is taught twice"),
        ("tea:\nof the", "line 1: “tea” needs a paraphrase, or sentences"),
        ("tea =", "line 1: “tea” needs a paraphrase, or sentences"),
    ],
)
def test_a_bad_lesson_is_named_by_its_line(english, text, message):
    with pytest.raises(UserError, match=message):
        teach(english, text)
