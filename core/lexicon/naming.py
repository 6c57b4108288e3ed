"""The keys and labels of RelEmbs' rows, written for all the rows at once."""

import pyarrow as pa
import pyarrow.compute as pc

from core.corpus.patterns import marker
from core.vectors.vocabulary import Vocabulary

DOMINANT_SHARE = 0.95

_join = pc.binary_join_element_wise


def vocabulary(words: pa.Table, phrases: pa.Table) -> Vocabulary:
    """Name some rows of a lexicon's words, and then some of its phrases."""
    of_words = {
        "key": _join(words["lemma"], words["pos"], "_"),
        "label": pc.replace_substring(words["lemma"], "_", " "),
        "role": words["pos"],
        "count": words["count"],
    }
    both = pa.concat_tables([pa.table(of_words), _of_phrases(words["lemma"], phrases)])
    return Vocabulary(both.combine_chunks())  # or each `take` would combine them


def dominant_forms(words: pa.Table, forms: pa.Table) -> dict[tuple[str, str], str]:
    """Return, by lemma and tag, the inflected forms that make up nearly all their word's uses."""
    bare = pc.replace_substring_regex(words["lemma"], "_.*", "")  # forms know no particles
    totals = pa.table({"lemma": bare, "pos": words["pos"], "uses": words["count"]})
    totals = totals.group_by(["lemma", "pos"]).aggregate([("uses", "sum")])
    inflected = forms.filter(pc.field("form") != pc.field("lemma")).join(totals, ["lemma", "pos"])
    rows = inflected.filter(pc.field("count") > pc.field("uses_sum") * DOMINANT_SHARE)
    return {(row["lemma"], row["pos"]): row["form"] for row in rows.to_pylist()}


def _of_phrases(lemmas: pa.ChunkedArray, phrases: pa.Table) -> pa.Table:
    head, dependent = lemmas.take(phrases["head"]), lemmas.take(phrases["dependent"])
    roles = phrases["role"].combine_chunks()
    role = roles.cast(pa.string())
    markers = pa.array(map(marker, roles.dictionary.to_pylist()), pa.string()).take(roles.indices)
    marked = pc.utf8_ltrim_whitespace(_join(markers, dependent, " "))
    label = pc.if_else(phrases["head_first"], _join(head, marked, " "), _join(marked, head, " "))
    texts = {
        "key": _join(head, dependent, role, "_"),
        "label": pc.replace_substring(label, "_", " "),
    }
    return pa.table({**texts, "role": role, "count": phrases["count"]})
