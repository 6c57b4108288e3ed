from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from core.registry import home

APP = Path(__file__).parents[2] / "dashboard" / "app.py"
PAGES = ["analogy", "lexicon", "parallel_lines", "regularity", "stimuli", "evaluation", "models"]


@pytest.mark.parametrize("page", PAGES)
def test_pages_cope_with_a_model_that_has_word_spaces_only(toy_model, page):
    for part in set(toy_model.parts) - {"corpus", "lexicon", "windows", "cwm"}:
        home.delete_part(toy_model, part)
    app = AppTest.from_file(APP, default_timeout=90).switch_page(f"views/{page}.py")
    app.session_state["model"] = "toy"
    app.run()
    assert not app.exception
    refused = any("has no phrase vectors" in each.value for each in app.warning)
    assert refused == (page in {"analogy", "stimuli"})
