"""The builds, as they go on."""

import streamlit as st

from dashboard import pickers
from dashboard.wording import plain
from jobs.folders import Job, all_jobs
from jobs.worker import launch


@st.fragment(run_every=1)
def show() -> None:
    """List the jobs. They are processes of their own, so they go on when the tab closes."""
    for job in all_jobs():
        with st.container(border=True):
            _show_job(job)


def _show_job(job: Job) -> None:
    name, status = job.request().name, job.status()
    st.markdown(f"**{plain(name)}**: {status.state}")
    if status.is_active:
        st.progress(status.done, status.stage)
        st.button("Cancel", f"cancel-{job.id}", on_click=job.cancel)
    elif status.state != "done":
        st.button("Resume", f"resume-{job.id}", on_click=lambda: launch(job.requeue()))
    elif st.button("Open", f"open-{job.id}"):
        pickers.go("analogy", {"model": name})
    if status.error:
        st.warning(plain(status.error))
    for note in status.notes:
        st.caption(plain(note))
