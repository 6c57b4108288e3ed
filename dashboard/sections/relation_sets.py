"""Choosing a set of relations: built in, public, the user's own, or the slots of phrases."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st

from core.evaluation import public
from core.registry.model import SPACES, Model
from core.relations import pair_files, sets
from core.relations.sets import RelationSet
from dashboard import pickers
from dashboard.sections import public_sets

Result = TypeVar("Result")

SOURCES = {
    "built-in": "Built-in set",
    "bats": "BATS",
    "google": "Google analogies",
    "own": "Your own pairs",
    "slots": "Slots of phrases",
}
OWN_EXAMPLE = "sing, song\nlive, life\ndie, death\ngrow, growth\nchoose, choice\nbelieve, belief"
OWN_HELP = (
    "A word and its answer on each line, with a comma, tab or arrow between them. A line such as"
    " `: plural` starts a new relation. A table may have the columns word, answer and relation."
)


@dataclass(frozen=True)
class Choice:
    """A source, and its relations: None for a public set that is not at hand."""

    source: str
    relations: RelationSet | None

    @property
    def title(self) -> str:
        return SOURCES[self.source]

    def cached(self, work: Callable[..., Result]) -> Callable[..., Result]:
        """Remember what is computed: from a visitor's own pairs, for that visitor alone."""
        by_value: dict[Any, Any] = {**pickers.BY_MODEL, RelationSet: repr}
        cache = st.cache_data(
            max_entries=12,
            show_spinner="Scoring",
            hash_funcs=by_value,
            scope="session" if self.source == "own" else "global",
        )
        return cache(work)


def source(model: Model) -> str:
    """Ask where the relations come from."""
    offered = [name for name in SOURCES if name != "slots" or "relemb" in model.spaces]
    name: str = st.selectbox(
        "Relations", offered, format_func=SOURCES.__getitem__, key="relations", **pickers.KEPT
    )
    return name


def space(names: list[str]) -> str:
    """Ask in which of some spaces to look."""
    name: str = st.selectbox(
        "Space", names, format_func=SPACES.__getitem__, key="relations-space", **pickers.KEPT
    )
    return name


def choice(model: Model, name: str) -> Choice:
    """Ask for whatever else a source needs, and read it."""
    if name in sets.PUBLIC:
        files = public_sets.at_hand([name]).get(name)
        changed = [file.stat().st_mtime for file in files or ()]
        return Choice(name, _public(name, files, changed) if files else None)
    if name == "own":
        return Choice(name, _own())
    if name == "slots":
        return Choice(name, _slots(model))
    if sets.is_scorable(model, built_in := sets.built_in()) or "relemb" not in model.spaces:
        return Choice(name, built_in)
    st.info("This model knows too little of the built-in English set, so here are its own slots.")
    return Choice("slots", _slots(model))


def credit(chosen: Choice) -> str:
    """Say who made a set."""
    if chosen.source in sets.PUBLIC:
        return f"{chosen.title}: {public.SETS[chosen.source].credit}."
    return "The built-in set is small and model-labelled." * (chosen.source == "built-in")


@st.cache_resource(max_entries=4, show_spinner=False)
def _public(name: str, files: list[Path], changed: list[float]) -> RelationSet:
    return sets.from_public(name, files)


def _own() -> RelationSet:
    typing, uploading = st.columns(2, gap="large")
    uploads = uploading.file_uploader(
        "Or upload pair files (text, CSV, XLSX)",
        accept_multiple_files=True,
        max_upload_size=pair_files.MOST_BYTES // 10**6,
        key="relations-files",
    )
    typed = typing.text_area(
        "Pairs, one a line",
        OWN_EXAMPLE,
        height=170,
        max_chars=200_000,
        key="relations-typed",  # too long for the URL
        help=OWN_HELP,
        disabled=bool(uploads),
        persist_state="session",
    )
    found = [each for file in uploads for each in pair_files.read_bytes(file.getvalue(), file.name)]
    return RelationSet.of("Your pairs", found or pair_files.read_text(typed or "", "Your list"))


def _slots(model: Model) -> RelationSet:
    typed = st.text_input(
        "Slots",
        max_chars=500,
        key="relations-slots",
        placeholder="Phrases or head words, with commas between them. Empty: the largest slots",
        **pickers.KEPT,
    )
    st.caption(
        "A **slot** is one head and role, whatever fills it. Its pairs run from each word to its"
        " phrase: *water* → *drink water*, *wine* → *drink wine*. The 100 commonest are used."
    )
    return sets.from_slots(model, [each for each in re.split("[,;]", typed or "") if each.strip()])
