"""A methods paragraph and its BibTeX, made from a model's manifests."""

import re
from collections.abc import Iterator
from functools import partial

from core.corpus.patterns import CURRENT
from core.networks.methods import VARIANTS
from core.registry import references as works
from core.registry.description import facts, is_outdated, without_paths
from core.registry.model import PHRASE_SPACE, SPACES, Model
from core.vectors.vocabulary import Vocabulary

_WORD_SPACES = {"cwm": works.CWM, "sgns": works.SGNS, "glove": works.GLOVE}
_SETTINGS = {
    "negatives": "{:g} negative samples",
    "subsampling": "subsampling at {:g}",
    "margin": "margin {:g}",
}


def methods_paragraph(model: Model, private: bool = False) -> str:
    """Say how a model was made, in words for a paper. If `private`, no file or lender is named."""
    if "imported" in model.parts:
        return _imported(model, private)
    corpus, borrowing = partial(_corpus, private=private), partial(_borrowing, private=private)
    steps = (corpus, _relemb, borrowing, _networks, _word_spaces, _software)
    return " ".join(sentence for step in steps for sentence in step(model))


def bibtex(model: Model) -> str:
    """Return an entry for the model, and one for each work that its paragraph cites."""
    paragraph, created = methods_paragraph(model), model.about.created
    name = model.name.replace("_", r"\_")
    fields = {
        "key": name,
        "title": f"{{The ANNE Lab model {name}}}",
        "year": str(created.year),
        "note": f"Made on {created:%Y-%m-%d} with ANNE Lab {_version(model)}",
    }
    key = "-".join(["anne-lab", *re.findall(r"[a-z0-9]+", model.name.lower())])
    cited = [work.bibtex() for work in works.WORKS if str(work) in paragraph]
    return "\n".join([works.entry("misc", key, fields), *cited])


def _imported(model: Model, private: bool) -> str:
    known = facts(model, "imported")
    file = "a file" if private else f"the file {known['file']} (SHA-256 {known['sha256']})"
    return (
        f"We used {known['vectors']:,} vectors of {known['dimensions']:,} dimensions from {file},"
        f" imported into ANNE Lab {_version(model)}."
        " The file does not record how they were trained."
    )


def _corpus(model: Model, private: bool) -> Iterator[str]:
    sources, parsing = model.about.sources, without_paths(model.about.settings.get("parsing", {}))
    words = facts(model, "lexicon")["corpus_words"]
    files = "1 file" if len(sources) == 1 else f"{len(sources):,} files"
    yield f"The corpus has {words:,} words in {files}."
    if parsing.get("where") and not private:
        yield f"Only the documents with {', '.join(parsing['where'])} were used."
    if any(source.kind == "text" for source in sources):
        parser = facts(model, "corpus").get("parser", parsing["model"])
        yield f"Plain text was tagged, lemmatised and parsed with spaCy ({parser})."
        if parsing["entities"]:
            yield "Names were replaced by PERSON, LOCATION and ORGANIZATION."
    if parsed := sorted({each.format or "CoNLL-U" for each in sources if each.kind == "conllu"}):
        yield f"{' and '.join(parsed)} files were used with their own annotation."


def _relemb(model: Model) -> Iterator[str]:
    if not model.has_phrases:
        return
    counts = facts(model, "lexicon")
    minimum = counts["thresholds"]
    compounds = minimum.get("compound", minimum["phrase"])
    yield (
        f"RelEmbs ({works.ANNE}) hold {counts['words']:,} lemmas seen at least {minimum['word']:,}"
        f" times (proper nouns: {minimum['name']:,}) and {counts['phrases']:,}"
        f" ⟨head, dependent, role⟩ phrases seen at least {minimum['phrase']:,} times"
        f" (noun compounds: {compounds:,})."
    )
    yield (
        f"They were trained by skip-gram over arbitrary targets ({works.WORD2VECF}), with the"
        f" nouns, verbs and adjectives within ten tokens as contexts"
        f" ({_training(model, 'relemb')})."
    )
    if not is_outdated(model):
        yield f"A phrase is {CURRENT.description}."
    if model.parts["relemb"].settings["refine"]:
        yield (
            "The space was centred, and each phrase was averaged with the à la carte vector"
            f" ({works.A_LA_CARTE}) of its own contexts."
        )


def _borrowing(model: Model, private: bool) -> Iterator[str]:
    if borrowed := facts(model, "relemb").get("borrowed"):
        lender = "another model" if private else f"the model {borrowed['model']}"
        yield (
            f"The vectors of {borrowed['words']:,} lemmas were borrowed from {lender},"
            " and those of all other items were induced from them à la carte"
            f" ({works.A_LA_CARTE}). The corpus's own vectors were rotated onto these, and averaged"
            " with them."
        )


def _networks(model: Model) -> Iterator[str]:
    pairs = facts(model, "splits")
    if variants := [name.upper() for name in VARIANTS if name in model.networks]:
        yield (
            f"ANNE networks ({', '.join(variants)}) were trained on {pairs['pairs']['training']:,}"
            " pairs of phrases with the same head and role (dependent cosine ≥"
            f" {pairs['dependent_cosine']:g}, phrase cosine ≥ {pairs['phrase_cosine']:g})."
        )
        if model.parts[f"network-{variants[0].lower()}"].settings.get("per_role"):
            yield "Roles had networks of their own."
    if "exemplar" in model.networks:
        yield "ANNE Lab's exemplar network was trained to generate a phrase from many stored ones."
    if blind := model.summary(model.methods[0], "blind"):
        yield f"Methods were scored on {blind['items']:,} phrases that no network saw in training."
        if "hub_correction" in blind:
            yield "Ranks were corrected for hubs, by a strength chosen on validation data."


def _word_spaces(model: Model) -> Iterator[str]:
    for name in filter(model.parts.__contains__, _WORD_SPACES):
        yield (
            f"{SPACES[name]} ({_WORD_SPACES[name]}) was trained on"
            f" {facts(model, name)['vectors']:,} lower-cased word forms"
            f" (window 5, {_training(model, name)})."
        )


def _training(model: Model, space: str) -> str:
    settings = model.parts[space].settings
    epochs = settings["epochs"] or _unrecorded_epochs(model, space)
    others = [text.format(settings[key]) for key, text in _SETTINGS.items() if settings.get(key)]
    return ", ".join([f"{settings['dimensions']} dimensions", f"{epochs} epochs", *others])


def _unrecorded_epochs(model: Model, space: str) -> int:
    """Return the passes that a space got if its manifest says 0. They followed its contexts."""
    if space == PHRASE_SPACE:
        lexicon = model.lexicon
        tokens = lexicon.word_counts[: lexicon.stored_words] @ lexicon.is_context
    else:
        tokens = Vocabulary.load(model.part(space)).table["count"].to_numpy().sum()
    return min(20, max(5, round(5 * (50e6 / float(tokens)) ** 0.5)))


def _software(model: Model) -> Iterator[str]:
    yield f"We used ANNE Lab {_version(model)}, with seed {model.parts['lexicon'].seed}."
    spaces = (model.parts[name].files for name in model.spaces)
    if any(file.startswith("rounded") for files in spaces for file in files):
        yield "The vectors are stored rounded, and were scored in that form."


def _version(model: Model) -> str:
    return model.parts["imported" if "imported" in model.parts else "lexicon"].libraries["anne-lab"]
