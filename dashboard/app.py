"""The dashboard's entry point: `streamlit run dashboard/app.py`."""

import gc

import pyarrow as pa
import streamlit as st

from core.errors import UserError
from core.registry import home
from dashboard import address, list_access, moved, presenting, touring
from dashboard.access import is_read_only
from dashboard.widgets import inputs, layout, notices, pickers, tour_saving
from dashboard.widgets.wording import warn

gc.set_threshold(20_000)  # a page's imports make many objects and no garbage
pa.set_memory_pool(pa.system_memory_pool())  # its own keeps what has been freed
home.never_map()
st.set_page_config(page_title="ANNE Lab", page_icon="🔎", layout="wide")
if is_read_only():
    st.set_option("client.showErrorDetails", "none")  # a traceback is full of local paths

pages = [
    st.Page(f"views/{name}/page.py", title=title, url_path=name)
    for name, title in layout.PAGES.items()
]
page = st.navigation(pages, position="top")
name = page.url_path or next(iter(layout.PAGES))

touring.follow(is_opened=address.read(name))
moved.follow()
address.write()

beside_switch = presenting.bar()
notices.reserve()
with beside_switch:
    tour_saving.offer(name)
    list_access.remember_visitor()
touring.guide()

inputs.turn_page()
try:
    page.run()
    touring.report_unused_inputs()
except UserError as error:
    warn(error)
except FileNotFoundError:
    if not (problem := pickers.why_unreadable()):
        raise
    warn(problem)
    st.button("Go on")

if address.write():  # the page itself changed an input
    st.rerun()
