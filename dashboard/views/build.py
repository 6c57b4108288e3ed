"""How do I get a model from my corpus, and how far along is it?"""

import uuid
from pathlib import Path

import streamlit as st

from core.errors import UserError
from core.registry.home import check_name
from core.settings import PRESETS
from dashboard.sections import job_list
from dashboard.wording import plain
from jobs.folders import Request, jobs_folder, submit
from jobs.worker import launch

st.title("Build a model from your corpus", anchor=False)
with st.form("build"):
    uploads = st.file_uploader("Text or CoNLL-U files", accept_multiple_files=True)
    folder = st.text_input("Or a file or folder on this computer").strip().strip('"')
    name = st.text_input("Name of the new model").strip()
    preset = st.radio("Preset", list(PRESETS), index=1, format_func=str.capitalize, horizontal=True)
    started = st.form_submit_button("Build", type="primary")

if started:
    try:
        check_name(name)
        paths = [Path(folder).expanduser().absolute()] if folder else []
        for upload in uploads:
            paths.append(jobs_folder() / ".uploads" / uuid.uuid4().hex / Path(upload.name).name)
            paths[-1].parent.mkdir(parents=True)
            paths[-1].write_bytes(upload.getvalue())
        if not paths:
            raise UserError("Upload files, or name a folder.")
        launch(submit(Request(name=name, paths=paths, settings=PRESETS[preset])))
    except UserError as error:
        st.warning(plain(str(error)))

job_list.show()
