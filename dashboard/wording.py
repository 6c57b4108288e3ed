"""The words that pages share, and users' text kept as text."""

import re

ROLES = {
    "obj": "verb + object",
    "nsubj": "subject + verb",
    "amod": "adjective + noun",
    "compound": "noun + noun",
    "NOUN": "noun",
    "VERB": "verb",
    "ADJ": "adjective",
    "ADV": "adverb",
    "PROPN": "name",
}

# Streamlit makes emoji, icons, arrows, dashes and links of these even when they are escaped.
_REWRITTEN = re.compile(r"(:(?=[\w+/-]+[:/])|[-<>~](?=[->=])|@|www(?=\.))")


def plain(text: str) -> str:
    """Escape text, so that Markdown shows it as it is."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", _REWRITTEN.sub("\\1\u2060", text))


def cited(text: str) -> str:
    """Set a word or phrase in italics, as linguists do."""
    return f"*{plain(text.strip())}*"


def listed(texts: list[str]) -> str:
    """Cite several: a, b and c."""
    *first, last = map(cited, texts)
    return f"{', '.join(first)} and {last}" if first else last


def role_name(role: str) -> str:
    """Say a role or part of speech in plain words."""
    kind, _, preposition = role.partition(":")
    if preposition:
        return f"{'verb' if kind == 'obl' else 'noun'} + {preposition} + noun"
    return ROLES.get(role, role.lower())
