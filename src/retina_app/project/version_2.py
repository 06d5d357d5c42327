"""The migration of project format 2, which release 2.0.0 wrote, to format 3.

Keys that are not named here pass through as they are, and the schema of format 3 then checks them.
"""

import json
from typing import Any

from ..learning.maps.recipes import MAP_RECIPES
from ..learning.maps.settings import MapSettings
from ..sources.catalogue import FIRST_SOURCE, SOURCE_SPECS, SOURCES
from .unpacking import require

Json = dict[str, Any]


def upgrade(document: Json) -> Json:
    """Changes `document` in place, and returns it."""
    tables: dict[str, int] = {}  # format 2 repeated a table wherever it was used
    for samples in document["samples"]:
        samples |= _table(samples.pop("table", None), tables)
    experiments = [document]
    if lab := document.get("lab"):
        experiments += [step["setup"] for step in lab["steps"]]
    if notebook := document.get("notebook"):
        notebook["step_states"] = notebook.pop("desks")
        experiments += notebook["step_states"].values()
        experiments += [reply["evidence"] for reply in notebook["replies"].values() if reply["evidence"]]
    for experiment in experiments:
        _experiment(experiment, tables)
    document["tables"] = list(map(json.loads, tables))
    return document


def _experiment(experiment: Json, tables: dict[str, int]) -> None:
    settings = experiment["settings"]
    shared = settings.pop("source")
    experiment["source"] = shared.pop("kind", FIRST_SOURCE)
    experiment["sources"] = _sources(experiment, shared, tables)
    _training(settings["training"])
    _mapping(settings["mapping"])
    for network in experiment["networks"]:
        _training(network["settings"])
    for result in experiment["maps"]:
        result["new_rows"] = None
        if result["kind"] == "fixed":
            _mapping(result["settings"])
            continue
        result["state"] = result.pop("gas")
        for state in filter(None, [result["state"], result["origin"]]):
            state["death_sites"] = state.pop("graves")


def _sources(experiment: Json, shared: Json, tables: dict[str, int]) -> list[Json]:
    """Format 2 had one group of settings for all the sources, and a key of its own for each one's data."""
    require(shared.keys() <= SOURCE_SPECS.keys(), "source")
    data: dict[str, Json] = {}
    for kind, array in ("painted", "points"), ("cities", "points"), ("picture", "picture"):
        if member := experiment.pop(kind):
            data[kind] = {"arrays": {array: member}}
    if picture_name := experiment.pop("picture_name"):
        data.setdefault("picture", {})["name"] = picture_name
    if table := experiment.pop("table"):
        data["table"] = {"name": table["name"], **_table(table, tables)}
    entries = []
    for kind, empty in SOURCES.items():
        changed = {name: shared[name] for name, usual in empty.values().items() if shared.get(name, usual) != usual}
        if changed or kind in data:
            entry = {"kind": kind, "name": "", "settings": changed, "arrays": {}, "table": None, "columns": None}
            entries.append(entry | data.get(kind, {}))
    return entries


def _table(table: Json | None, tables: dict[str, int]) -> Json:
    if not table:
        return {}
    del table["name"]
    columns = {key: table.pop(key) for key in ("measures", "label", "naming")}
    columns["whole_rows"] = True  # Retina 2 left out every row with a gap
    return {"table": tables.setdefault(json.dumps(table), len(tables)), "columns": columns}


def _training(values: Json) -> None:
    """Format 2 did not keep a network's recipe: guess it as Retina 2 did.

    A hidden layer or a handwriting stage needs no guess, as it brings its own recipe.
    """
    if values.get("noise", 0) != 0 or values.get("averaging"):
        values["recipe"] = "robust"
    elif values.get("temperature"):
        values["recipe"] = "annealed"
    else:
        values["recipe"] = "decaying" if values.get("decay", 1) != 1 else "constant"


def _mapping(values: Json) -> None:
    """Format 2 did not keep a map's recipe: take the one that differs in the fewest settings, its size aside."""
    settings = MapSettings.of(values)

    def differences(recipe: str) -> int:
        return len(settings.changes(MAP_RECIPES[recipe]).keys() - {"rows", "columns"})

    values["recipe"] = min(("course", "analysis", "tour", "palette"), key=differences)
