"""The Streamlit dashboard. Pages ask, call the core, and draw."""
