"""Which relations are consistent in which space?"""

import streamlit as st

from core.errors import UserError
from core.relations import scores, sets, stored
from core.relations.pairs import cover
from dashboard import pickers
from dashboard.sections import relation_offsets, relation_scores, relation_sets

st.title("Which relations are consistent in which space?", anchor=False)
model_column, source_column, _ = st.columns([2, 3, 6])
with model_column:
    model = pickers.model()
with source_column:
    source = relation_sets.source(model)
chosen = relation_sets.choice(model, source)

if given := chosen.relations:
    if not sets.is_scorable(model, given):
        raise UserError(scores.nothing_scored(model, given.spaces(model)[0], given))
    score = chosen.cached(scores.report)
    reports = {space: score(model, space, given) for space in given.spaces(model)}
elif not (reports := stored.load(model).reports.get(source, {})):
    st.info(f"{chosen.title} is not at hand, and no scores on it are stored with this model.")
    st.stop()

relation_scores.summary(reports)
left, right = st.columns(2, gap="large")
with right:
    names = [each.relation for each in next(iter(reports.values())).relations]
    if given:
        relation_column, space_column = st.columns([2, 1])
        name = relation_column.selectbox(
            "Relation (or click one in the chart)",
            names,
            key=relation_scores.RELATION,
            **pickers.KEPT,
        )
        with space_column:
            space = relation_sets.space(list(reports))
        relation_offsets.show(model, space, cover(model, space, given.relations[names.index(name)]))
    else:
        st.info(
            f"These are the scores stored with the model. Get {chosen.title} above to see each"
            " relation's offsets and the words left out."
        )
with left:
    relation_scores.chart(reports, name if given else "")

st.header("The whole set", anchor=False)
relation_scores.tables(reports, is_bats=source == "bats")
if given:
    relation_offsets.left_out(model, space, given)
with st.expander("Formulas"):
    st.markdown("For *N* pairs, with each offset scaled to length 1 (Fournier et al. 2020):")
    st.latex(
        r"o_i = \frac{v_{b_i} - v_{a_i}}{\lVert v_{b_i} - v_{a_i} \rVert} \qquad"
        r" \mathrm{OCS} = \operatorname*{mean}_{i<j}\, o_i \cdot o_j \qquad"
        r" \mathrm{MSM} = \Bigl\lVert \frac{1}{N} \sum_i o_i \Bigr\rVert"
    )
    st.markdown(
        "PCS is the area under the ROC curve of those cosines against the same for 50 shuffles, in"
        " which no word keeps its answer. Intervals come from leaving out one pair at a time."
        " Over a set, MSM weights relations by their pairs, and the other measures weight them"
        " equally."
    )
st.caption(relation_sets.credit(chosen))
