"""How far can I trust this model, beside the papers and the baselines?"""

import streamlit as st

from dashboard import pickers
from dashboard.sections.evaluation import compositional, new_phrases, own_ratings, people

TABS = {
    "New phrases": new_phrases.show,
    "Similar words": people.words,
    "Similar phrases": people.phrases,
    "Compositionality": compositional.show,
    "Your ratings": own_ratings.show,
}

heading, model_column = st.columns([9, 2], vertical_alignment="bottom")
heading.title("How far can I trust this model?", anchor=False)
with model_column:
    model = pickers.model()

# Tabs forget which was open when the page changes.
last = st.session_state.get("eval-last-tab")
tabs = st.tabs(list(TABS), default=last, key="eval-tab", bind="query-params")
for tab, (label, show) in zip(tabs, TABS.items(), strict=True):
    if tab.open:
        st.session_state["eval-last-tab"] = label
        with tab:
            show(model)
