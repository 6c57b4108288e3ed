"""The dashboard's entry point: `streamlit run dashboard/app.py`."""

import streamlit as st

from core.errors import UserError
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

try:
    st.navigation(PAGES, position="top").run()
except UserError as error:
    st.warning(plain(str(error)))
