"""Lists of neighbours, and their filters."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
import streamlit as st

from core.arrays import Bools
from core.counts.lexicon import OPEN_CLASSES
from core.registry.model import Model
from core.space.space import Neighbour
from dashboard import downloads
from dashboard.pickers import KEPT
from dashboard.wording import role_name

ROW_HEIGHT = 33
COLUMNS = {
    "Cosine": st.column_config.ProgressColumn(
        format="%.2f", min_value=0, max_value=1, color="gray"
    ),
    "Frequency": st.column_config.NumberColumn(format="localized"),
}


@dataclass(frozen=True)
class Filter:
    """How many neighbours to show, and among which rows."""

    k: int
    among: Bools


def filters(model: Model, space: str, inputs: list[int]) -> Filter:
    """Ask which neighbours to show. `inputs` are the rows of the user's own terms."""
    kinds = _kinds(model) if space == "relemb" else {}
    with st.popover("Filter", icon=":material/filter_list:"):
        k = st.slider("Neighbours", 5, 50, 10, key="k", **KEPT)
        chosen = (
            st.multiselect("Only", list(kinds), key="only", placeholder="Everything", **KEPT)
            if kinds
            else []
        )
        least = st.number_input("Seen at least this often", 0, 10**9, 0, 10, key="least", **KEPT)
        hide = inputs and st.toggle("Leave out the inputs", key="no-inputs", **KEPT)
    among = model.space(space).having([role for kind in chosen for role in kinds[kind]], least)
    among[np.array(inputs if hide else [], int)] = False
    return Filter(k, among)


def _kinds(model: Model) -> dict[str, list[str]]:
    roles = model.lexicon.roles
    direct = {role_name(role): [role] for role in (*roles, *OPEN_CLASSES) if ":" not in role}
    prepositional = {"with a preposition": [role for role in roles if ":" in role] or ["-"]}
    return {"phrases": roles, "words": list(OPEN_CLASSES), **prepositional, **direct}


def marked(neighbour: Neighbour, inputs: dict[int, str]) -> str:
    """Return a neighbour's label, with what it is if it is one of the inputs."""
    part = inputs.get(neighbour.row)
    return f"{neighbour.label}  ◂ {part}" if part else neighbour.label


def frame(found: list[Neighbour], inputs: dict[int, str]) -> pd.DataFrame:
    """Put neighbours in a table, less the columns that their space knows nothing of."""
    rows = [
        (marked(each, inputs), each.cosine, role_name(each.role) or None, each.frequency)
        for each in found
    ]
    return pd.DataFrame(rows, columns=["Neighbour", "Cosine", "Role", "Frequency"]).dropna(
        axis=1, how="all"
    )


def table(found: list[Neighbour], inputs: dict[int, str]) -> None:
    """Show neighbours with their cosine, role and frequency."""
    if found:
        st.dataframe(
            frame(found, inputs), hide_index=True, column_config=COLUMNS, row_height=ROW_HEIGHT
        )
        downloads.table(frame(found, {}), "neighbours")
    else:
        st.info("Nothing passes the filter.")
