"""Having spaCy's parser models at hand. Nothing here imports spaCy, so pages may use it."""

import importlib.util
import json
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

from core.errors import UserError

DOWNLOAD_SECONDS = 900

# The languages for which spaCy publishes a parser.
LANGUAGES = {
    "ca": "Catalan",
    "zh": "Chinese",
    "hr": "Croatian",
    "da": "Danish",
    "nl": "Dutch",
    "en": "English",
    "fi": "Finnish",
    "fr": "French",
    "de": "German",
    "el": "Greek",
    "it": "Italian",
    "ja": "Japanese",
    "ko": "Korean",
    "lt": "Lithuanian",
    "mk": "Macedonian",
    "nb": "Norwegian Bokmål",
    "pl": "Polish",
    "pt": "Portuguese",
    "ro": "Romanian",
    "ru": "Russian",
    "sl": "Slovenian",
    "es": "Spanish",
    "sv": "Swedish",
    "uk": "Ukrainian",
}


def for_language(language: str) -> str:
    """Return the name of spaCy's small model for a language, given by its code or name."""
    for code, name in LANGUAGES.items():
        if language.lower() in {code, name.lower()}:
            return f"{code}_core_{'web' if code in {'en', 'zh'} else 'news'}_sm"
    raise UserError(
        f"spaCy has no parser for “{language}”. It has: {', '.join(LANGUAGES)}. For another"
        " language, give CoNLL-U from a Universal Dependencies parser, or a spaCy model's folder."
    )


def locate(model: str) -> Path | None:
    """Return the folder that holds a model's files, given its package's name or a folder."""
    if not model:
        return None
    importlib.invalidate_caches()
    package = importlib.util.find_spec(model) if model.isidentifier() else None
    folder = Path(package.origin).parent if package and package.origin else Path(model)
    # A package, installed or merely unpacked, keeps the files one or two folders down.
    found = (path for n in range(3) for path in sorted(folder.glob("*/" * n + "config.cfg")))
    return next((path.parent for path in found if path.with_name("meta.json").is_file()), None)


def ensure(model: str) -> str:
    """Download a model if it is missing. Return its name and version."""
    meta = json.loads(((locate(model) or download(model)) / "meta.json").read_bytes())
    return f"{meta.get('lang')}_{meta.get('name')} {meta.get('version')}"


def download(model: str) -> Path:
    """Fetch a model with spaCy's own command, and return its folder."""
    if not model.isidentifier():
        raise UserError(f"There is no spaCy model in the folder “{model}”.")
    command = [sys.executable, "-m", "spacy", "download", model]
    with suppress(subprocess.SubprocessError):
        subprocess.run(command, capture_output=True, check=True, timeout=DOWNLOAD_SECONDS)  # noqa: S603
    if folder := locate(model):
        return folder
    raise UserError(
        f"The parser model {model} is not installed, and could not be downloaded. Check its"
        " name and the network, or name the folder of a copy."
    )
