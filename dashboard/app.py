"""The dashboard's entry point: `streamlit run dashboard/app.py`."""

import streamlit as st

from core.errors import UserError
from core.registry import home
from dashboard.access import fit_to_show, is_read_only
from dashboard.wording import plain

st.set_page_config(page_title="ANNE Lab", page_icon="🔎", layout="wide")

PAGES = [
    st.Page("views/analogy.py", title="Analogy", default=True),
    st.Page("views/lexicon.py", title="Lexicon"),
    st.Page("views/parallel_lines.py", title="Parallel lines"),
    st.Page("views/regularity.py", title="Regularity"),
    st.Page("views/stimuli.py", title="Idioms and stimuli"),
    st.Page("views/evaluation.py", title="Evaluation"),
    st.Page("views/build.py", title="Build"),
    st.Page("views/models.py", title="Models"),
]

if is_read_only():
    st.set_option("client.showErrorDetails", "none")  # a traceback is full of local paths

try:
    st.navigation(PAGES, position="top").run()
except UserError as error:
    st.warning(plain(fit_to_show(str(error))))
except FileNotFoundError:
    if home.find(st.session_state.get("model", home.DEFAULT_MODEL)):
        raise
    st.warning("The model was deleted or renamed while it was being read.")
    st.button("Go on")
