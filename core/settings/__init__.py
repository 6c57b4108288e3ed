"""Every setting of a build, with its default. The Build page and the command both read these."""

from typing import Any, Literal

from pydantic import Field, ValidationError

from core.errors import UserError
from core.settings.group import Group, setting
from core.settings.training import (
    Cwm,
    Exemplars,
    Glove,
    Network,
    Pairs,
    RelEmbs,
    SkipGram,
    Thresholds,
)

Preset = Literal["quick", "standard", "paper"]
WordSpace = Literal["cwm", "sgns", "glove"]


class Parsing(Group, frozen=True):
    """How plain text is parsed."""

    model: str = Field("en_core_web_sm", description="A spaCy model's name or folder")
    entities: bool = Field(False, description="Use PERSON, LOCATION and ORGANIZATION for names")


class Settings(Group, frozen=True):
    """A whole build."""

    seed: int = setting(1, "Seed of every random choice", 0, 2**31 - 1)
    threads: int = setting(0, "Cores to use (0: all; 1 repeats exactly)", 0, 1024)
    spaces: tuple[WordSpace, ...] = Field(("cwm", "sgns", "glove"), description="Word spaces")
    parsing: Parsing = Parsing()
    thresholds: Thresholds = Thresholds()
    relemb: RelEmbs = RelEmbs()
    cwm: Cwm = Cwm()
    sgns: SkipGram = SkipGram()
    glove: Glove = Glove()
    pairs: Pairs = Pairs()
    network: Network = Network()
    exemplar: Exemplars = Exemplars()

    def changed(self, changes: dict[str, Any]) -> "Settings":
        """Return these settings with some replaced, named like `relemb.epochs`."""
        values = self.model_dump()
        for name, value in changes.items():
            group, _, key = name.rpartition(".")
            place = values.get(group) if group else values
            if not isinstance(place, dict) or key not in place:
                raise UserError(f"There is no setting called {name}.")
            is_listed = isinstance(place[key], tuple) and isinstance(value, str)
            place[key] = value.replace(",", " ").split() if is_listed else value
        try:
            return Settings.model_validate(values)
        except ValidationError as error:
            fault = error.errors()[0]
            name = ".".join(map(str, fault["loc"]))
            raise UserError(f"Setting {name}: {fault['msg']}.") from error


PRESETS: dict[Preset, Settings] = {
    "quick": Settings().changed(
        {f"{space}.dimensions": 100 for space in ("relemb", "cwm")}
        | {
            "spaces": "cwm",
            "relemb.epochs": 3,
            "cwm.epochs": 3,
            "network.hidden": 200,
            "exemplar.hidden": 200,
        }
    ),
    "standard": Settings(),
    "paper": Settings(
        parsing=Parsing(entities=True),
        thresholds=Thresholds(word=100, name=100, phrase=1000, phrase_word=10_000, pair=20),
        relemb=RelEmbs(refine=False),
        pairs=Pairs(least=0),
        network=Network(epochs=10, batch=25, rate=0.001, folds=5),
    ),
}
