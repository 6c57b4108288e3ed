"""The inputs that pages share. Each lives in the URL, and survives a change of page."""

from collections.abc import Callable, Mapping
from datetime import datetime
from pathlib import Path
from typing import Any, TypeVar

import streamlit as st

from core.analogy import methods
from core.errors import UserError
from core.registry import home
from core.registry.model import Model
from core.space.reading import MOST_TYPED_CHARACTERS, Reading
from core.space.suggestions import NoVectorError
from dashboard.wording import plain, role_name

Found = TypeVar("Found")

KEPT: dict[str, Any] = {"bind": "query-params", "persist_state": "session"}


def identity(model: Model) -> tuple[Path, tuple[datetime, ...]]:
    """Return what a cache should know a model by: it changes when the model does."""
    return model.folder, (model.about.created, *(part.created for part in model.parts.values()))


BY_MODEL: dict[str | type[Any], Callable[[Any], Any]] = {Model: lambda each: repr(identity(each))}


@st.cache_resource(max_entries=3, show_spinner=False, hash_funcs=BY_MODEL)
def shared(model: Model) -> Model:
    """Return the one copy of a model that all visitors read."""
    return model


def model() -> Model:
    """Ask which model to use."""
    name = st.selectbox("Model", list(home.folders()), key="model", **KEPT)
    return shared(home.open_model(name))


def text(label: str, key: str, default: str, resets: tuple[str, ...] = ()) -> str:
    """Ask for a word or phrase. It follows `default`, a model's example, until the user types."""
    _follow(key, default)
    typed = st.text_input(
        label,
        default,
        MOST_TYPED_CHARACTERS,
        key,
        on_change=fill,
        args=(dict.fromkeys(resets),),
        **KEPT,
    )
    return typed or ""


def method(label: str, key: str, names: list[str]) -> str:
    """Ask for a method. It follows the first, a model's best, until the user picks another."""
    _follow(key, names[0])
    return str(st.selectbox(label, names, format_func=methods.title, key=key, **KEPT))


def _follow(key: str, default: str) -> None:
    if st.session_state.get(key) == st.session_state.get(f"{key}-default", default) != default:
        st.session_state[key] = default
    st.session_state[f"{key}-default"] = default


def fill(values: Mapping[str, Any]) -> None:
    """Set inputs by their keys, on this page or another. None puts one back to its default."""
    for key, value in values.items():
        if value is None:
            st.session_state[f"{key}-reset"] = True
        else:
            st.session_state.pop(f"{key}-reset", None)
            st.session_state[key] = value


def go(page: str, values: Mapping[str, Any]) -> None:
    """Open another page with these inputs."""
    fill(values)
    st.switch_page(f"views/{page}.py")


def offers(label: str, key: str, choices: Mapping[str, Mapping[str, Any]]) -> None:
    """Show things to click, each of which fills in some inputs."""

    def take() -> None:
        fill(choices.get(st.session_state[key], {}))
        st.session_state[key] = None

    st.pills(
        label,
        list(choices),
        key=key,
        format_func=plain,
        on_change=take,
        label_visibility="collapsed",
    )


def found(
    key: str, look_up: Callable[[], Found], instead: Callable[[], None] = lambda: None
) -> Found:
    """Look up what was typed in the input `key`. Failing that, say why, offer others, and stop."""
    try:
        return look_up()
    except NoVectorError as error:
        st.warning(plain(error.reason) + " You could try one of these." * bool(error.suggestions))
        offers("Suggestions", f"{key}-offers", {each: {key: each} for each in error.suggestions})
        instead()
    except UserError as error:
        st.warning(plain(str(error)))
    return st.stop()


def reading(label: str, key: str, readings: list[Reading]) -> Reading:
    """Show which reading is used, and let the user take another."""
    by_name = {str(each): each for each in readings}
    if st.session_state.pop(f"{key}-reset", False) or st.session_state.get(key, "") not in {
        "",
        *by_name,
    }:
        st.session_state[key] = str(readings[0])
    return by_name[st.selectbox(label, list(by_name), key=key, help=_describe(readings), **KEPT)]


def _describe(readings: list[Reading]) -> str:
    lines = (
        f"- {plain(str(each))}: {role_name(each.role)}, {each.frequency:,}×" for each in readings
    )
    return "\n".join(lines)
