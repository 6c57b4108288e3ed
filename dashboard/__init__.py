"""The Streamlit dashboard. Pages ask, call the core, and draw."""

import jobs  # noqa: F401  (first, since it makes every later import quicker)
