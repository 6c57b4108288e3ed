"""The words that pages share, and users' text kept as text."""

import re

import streamlit as st

from core.lexicon.cooccurrences import Cooccurrences
from dashboard.access import fit_to_show
from dashboard.presenting import masked

TERMS = {
    "slot": "A **slot** is one head and role, whatever fills it.",
    "offset": "An **offset** is the step from one vector to another.",
    "ζ": "**ζ** (zeta) is how much one pair changes the words around it, against how much the other"
    " pair does: 1 is equally.",
    "alignment": "**Alignment** says whether both change the same words (1), unrelated ones (0) or"
    " opposite ones (−1).",
    "PCS": "**PCS** is the chance that two true offsets are more alike than two made by shuffling"
    " the pairs.",
    "MSM": "**MSM** is how far all the offsets point one way, from 0 to 1.",
    "OCS": "**OCS** is the mean cosine of two offsets.",
    "3CosAdd": "**3CosAdd** is the share of analogies *a* : *b* :: *c* : ? that *c* + *b* − *a*"
    " solves.",
    "RSA": "**RSA** says whether the generated vectors are near to and far from the same words and"
    " phrases as the true ones: 1 is perfect.",
    "simHead": "**simHead** and **simDep** are a phrase's cosines with its head and its dependent:"
    " 1 is alike and 0 unrelated.",
    "baselines": "The baselines are **Offset** (the base less the old word plus the new one),"
    " **Addition** (the two words added) and **Copy** (the base unchanged).",
}

ROLES = {
    "obj": "verb + object",
    "nsubj": "subject + verb",
    "amod": "adjective + noun",
    "compound": "noun + noun",
    "advmod": "word + adverb",
    "xcomp": "verb + adjective",
    "conj": "word + and + word",
    "NOUN": "noun",
    "VERB": "verb",
    "ADJ": "adjective",
    "ADV": "adverb",
    "PROPN": "name",
}
_MARKED_ROLES = {"obl": ("verb", "noun"), "nmod": ("noun", "noun"), "conj": ("word", "word")}

# Streamlit makes emoji, icons, arrows, dashes and links of these even when they are escaped.
_REWRITTEN = re.compile(r"(:(?=[\w+/-]+[:/])|[-<>~](?=[->=])|@|www(?=\.))")


def plain(text: str) -> str:
    """Escape text, so that Markdown shows it as it is, but for what a room should not see."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", _REWRITTEN.sub("\\1\u2060", masked(text)))


def explained(*terms: str) -> str:
    """Return a sentence on each of the field's terms."""
    return " ".join(TERMS[term] for term in terms)


def trimming(counts: Cooccurrences) -> str:
    """Say so if a model's counts are not whole."""
    if not counts.is_trimmed:
        return ""
    return f"This model counts the {len(counts.complete):,} commonest contexts."


def warn(problem: str | Exception) -> None:
    """Show what the user can put right."""
    st.warning(plain(fit_to_show(str(problem))))


def cited(text: str) -> str:
    """Set a word or phrase in italics, as linguists do."""
    return f"*{plain(text.strip())}*"


def listed(texts: list[str]) -> str:
    """Cite several: a, b and c."""
    *first, last = map(cited, texts)
    return f"{', '.join(first)} and {last}" if first else last


def role_name(role: str) -> str:
    """Say a role or part of speech in plain words."""
    kind, _, marker = role.partition(":")
    if marker:
        head, dependent = _MARKED_ROLES[kind]
        return f"{head} + {marker.replace('_', ' ')} + {dependent}"
    return ROLES.get(role, role.lower())
