import io
import re
import shutil

from core.registry import description, home, manifest
from core.registry.citing import bibtex, methods_paragraph
from core.registry.exchange.importing import import_file


def keys(model):
    return re.findall(r"^@\w+\{(.*),$", bibtex(model), re.MULTILINE)


def without(model, *patterns):
    for pattern in patterns:
        for part in model.folder.glob(pattern):
            shutil.rmtree(part)
    manifest.seal(model.folder)
    return home.open_model(model.name)


def test_the_paragraph_gives_the_models_own_figures(toy_model):
    paragraph, lexicon = methods_paragraph(toy_model), toy_model.lexicon
    for fact in (
        f"{lexicon.word_counts.sum():,} words in 1 file.",
        f"{lexicon.stored_words} lemmas",
        f"{len(lexicon.stored.head)} ⟨head",
        f"{len(toy_model.splits.sets['training'].base):,} pairs",
        f"{len(toy_model.space('cwm'))} lower-cased word forms",
        "24 dimensions",
    ):
        assert fact in paragraph
    assert "spaCy" not in paragraph
    assert "subsampling" not in paragraph


def test_the_epochs_are_those_that_were_trained(toy_model, english):
    assert toy_model.parts["relemb"].settings["epochs"] == 20
    assert re.findall(r"(\d+) epochs", methods_paragraph(toy_model))[:4] == ["20"] * 3 + ["15"]
    assert english.parts["relemb"].settings["epochs"] == 0  # as older models have it
    assert re.findall(r"(\d+) epochs,", methods_paragraph(english))[:3] == ["6", "7", "5"]


def test_only_what_a_model_holds_is_described_and_cited(toy_model):
    assert {"rambelli2022", "ri2023", "mikolov2013", "pennington2014"} < set(keys(toy_model))
    assert description.limits(toy_model) == []
    small = without(toy_model, "glove", "sgns", "network-*", "corpus")
    assert keys(small) == ["anne-lab-toy", "rambelli2022", "levy2014", "khodak2018", "ri2023"]
    assert "network" not in methods_paragraph(small).split("Methods were")[0]
    assert "no concordance" in description.limits(small)[0]
    assert "no trained network" in description.limits(small)[1]


def test_borrowed_vectors_are_owned_up_to(toy_model):
    assert "borrowed" not in methods_paragraph(toy_model)
    toy_model.parts["relemb"].facts["borrowed"] = {"model": "english", "words": 1234}
    assert "1,234 lemmas were borrowed from the model english" in methods_paragraph(toy_model)


def test_imported_vectors_claim_no_training():
    model = import_file(io.BytesIO(b"a 1 2\n"), "v.txt", "Café_1")
    assert "from the file v.txt" in methods_paragraph(model)
    assert keys(model) == ["anne-lab-caf-1"]
    assert r"{{The ANNE Lab model Café\_1}}" in bibtex(model)
    assert "no phrase analogies" in " ".join(description.limits(model))


def test_the_sizes_are_those_on_disk(toy_model):
    files = [path for path in toy_model.folder.glob("*/*") if path.name != "manifest.json"]
    assert sum(description.sizes_by_kind(toy_model).values()) == sum(
        f.stat().st_size for f in files
    )
