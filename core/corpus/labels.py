"""Telling whether a parser's or treebank's labels are ones that phrases can be found in."""

from collections import Counter

import pyarrow as pa

from core.corpus import shards
from core.corpus.phrases import DIRECT_ROLES
from core.errors import UserError

LEAST_TOKENS = 100  # a few sentences may well lack the labels
SUPPORTED = "Universal Dependencies (v1 or v2) and spaCy's English and German labels are"


def check(shard: pa.Table) -> None:
    """Refuse a shard in which no phrase can be found, whatever its text, and say why."""
    if not len(shard):
        raise UserError(" ".join(["No sentence can be read.", *shards.problems(shard.schema)[:1]]))
    if len(shard) < LEAST_TOKENS:
        return
    labels, tags = (Counter(shard[name].to_pylist()) for name in ("dep", "pos"))
    wanted = {label for role in ("obj", "nsubj") for label in DIRECT_ROLES[role][0]} | {"amod"}
    if not wanted & {label.lower() for label in labels}:
        raise UserError(
            f"These dependency labels are not supported: {_commonest(labels)}. {SUPPORTED}."
            " Parse the text with a UD parser, such as UDPipe or Stanza, and give its CoNLL-U."
        )
    if "NOUN" not in tags:
        raise UserError(
            f"These parts of speech are not supported: {_commonest(tags)}. Phrases need the"
            " universal tags NOUN, VERB and ADJ, in the fourth column of CoNLL-U."
        )


def _commonest(counts: Counter[str]) -> str:
    return ", ".join(label or "(none)" for label, _ in counts.most_common(6))
