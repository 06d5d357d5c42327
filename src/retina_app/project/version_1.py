"""Project format 1, as release 1.0.0 wrote it, and its migration to format 2."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

import msgspec
import numpy as np

from ..alphabet import as_cells
from ..arrays import Array
from ..data import Data
from ..errors import RetinaError
from ..language import tr
from ..learning.maps.growing_training import FEW_DIMENSIONS
from ..sources.catalogue import SOURCES
from ..sources.table import TABLE
from . import schema
from .examples import example_project
from .results import MapResult, NetworkResult
from .schema import ArrayName, Entry, Values
from .work import Project

BUNDLED = ("digits", "letters", "digits-noisy", "letters-noisy", "xor", "brackets")


class _Alphabet(Entry):
    patterns: ArrayName
    labels: list[str]


class _Table(Entry):
    header: list[str] | None
    numbers: ArrayName
    texts: dict[str, list[str]]


class _Columns(Entry):
    measures: list[int]
    label: int | None


class _Plan(Entry):
    samples: dict[str, Any]  # as in format 2
    fixed: Values | None
    growing: Values | None
    origin: dict[str, Any] | None


class _Neurons(Entry):
    weights: ArrayName
    step: int
    # Format 2 computes these again.
    edges: Any
    lattice: Any
    done: Any
    move: Any
    births: Any
    deaths: Any
    newborn: Any
    graves: Any


class _Map(Entry):
    plan: _Plan
    map: _Neurons
    curves: list[Any]
    gas: dict[str, Any] | None


class _Project(Entry):
    alphabet: _Alphabet
    drawing: ArrayName | None
    training: Values
    network: dict[str, Any] | None  # as in format 2, but without the data that it learned
    earlier: list[dict[str, Any]]
    test: _Alphabet | None
    held_out: float
    noise: Values
    source: Values
    painted: ArrayName | None
    table: _Table | None
    columns: _Columns | None
    grow: bool
    mapping: Values
    growth: Values
    map: _Map | None


class _Document(Entry):
    format: str
    version: int
    project: _Project


def upgrade(document: Any, arrays: dict[str, Array], name: str) -> dict[str, Any]:
    """The same work as a document of format 2. New arrays join `arrays`; the data takes the file's `name`."""
    old = msgspec.convert(document, _Document).project

    def alphabet(entry: _Alphabet) -> dict[str, Any]:
        patterns, packed = as_cells(arrays[entry.patterns]), f"{entry.patterns}, packed"
        count, height, width = patterns.shape
        arrays[packed] = np.packbits(patterns.reshape(count, height * width), axis=1)
        return {"width": width, "height": height, "labels": entry.labels, "cells": packed}

    table: Any = old.table and {
        "name": name,
        "asides": [],
        "naming": None,
        **msgspec.to_builtins(old.table),
        **msgspec.to_builtins(old.columns),
    }
    networks = [*old.earlier, *filter(None, [old.network])]
    if old.map and old.map.plan.growing is not None and len(old.map.plan.samples["names"]) > FEW_DIMENSIONS:
        # Its run can only be replayed, or carried on, by the rule that made it.
        old.map.plan.growing["lenient"] = False
        document["project"]["growth"] = old.growth | {"lenient": False}
    settings = ("training", "noise", "source", "mapping", "growth", "grow", "held_out")
    return {
        "format": schema.FORMAT,
        "version": 2,
        "alphabets": [alphabet(each) for each in (old.alphabet, old.test) if each],
        "samples": [old.map.plan.samples] if old.map else [],
        "alphabet": 0,
        "alphabet_name": name,
        "test": 1 if old.test else None,
        "drawing": old.drawing,
        "painted": old.painted,
        "cities": None,
        "picture": None,
        "picture_name": "",
        "table": table,
        "settings": {key: document["project"][key] for key in settings},
        "networks": [
            {**each, "number": k, "source": name, "learned": None, "label_type": "str", "start": None}
            for k, each in enumerate(networks, 1)
        ],
        "maps": [_map(old.map, name)] if old.map else [],
        "chosen_network": len(networks) if old.network else None,
        "chosen_map": 1 if old.map else None,
    }


def _map(old: _Map, name: str) -> dict[str, Any]:
    kind = old.plan.samples["kind"]
    source = name if kind in ("alphabet", "table") else tr(SOURCES[kind].kind.title)
    shared = {"number": 1, "source": source, "samples": 0, "curves": old.curves, "groups": None, "label_type": "str"}
    if old.plan.growing is None:
        return shared | {"kind": "fixed", "settings": old.plan.fixed, "step": old.map.step, "weights": old.map.weights}
    states = {"gas": _growth_state(old.gas), "origin": _growth_state(old.plan.origin)}
    return shared | {"kind": "growing", "settings": old.plan.growing, **states}


def _growth_state(old: dict[str, Any] | None) -> dict[str, Any] | None:
    return old and {key: value for key, value in old.items() if key not in ("frame", "move")} | old["frame"]


def with_sources(project: Project) -> Project:
    """Format 1 kept only a fingerprint of what each network learned: look for those patterns, and their name."""
    bundled = {each.alphabet.fingerprint: each for each in map(example_project, BUNDLED)}
    names = {fingerprint: each.alphabet_name for fingerprint, each in bundled.items()}
    own_name = names.get(project.alphabet.fingerprint, project.alphabet_name)
    known: dict[str, Data] = {fingerprint: each.alphabet for fingerprint, each in bundled.items()}
    for own in project.alphabet, project.split[0]:
        known[own.fingerprint], names[own.fingerprint] = own, own_name

    own_classes = set(project.alphabet.classes)

    def named(result: NetworkResult) -> NetworkResult:
        network = result.network
        is_earlier_state = network.size == project.alphabet.size and set(network.classes) & own_classes
        source = own_name if is_earlier_state else names.get(result.fingerprint, tr("Another alphabet"))
        return replace(result, learned=known.get(result.fingerprint), source=source)

    networks, maps = project.network_history, project.map_history
    maps = maps.restoring(replace(each, source=own_name) for each in maps.results if each.plan.samples.retina)
    maps = maps.restoring(_with_table(each, project) for each in maps.results)
    networks = networks.restoring(map(named, networks.results))
    return replace(project, alphabet_name=own_name, network_history=networks, map_history=maps)


def _with_table(result: MapResult, project: Project) -> MapResult:
    """Format 1 did not tie a map to its table. If that is still the project's, its rows can be given back whole."""
    if result.plan.samples.kind is project.source.kind is TABLE:
        with suppress(RetinaError):
            if (samples := project.samples()).fingerprint == result.fingerprint:
                return replace(result, plan=replace(result.plan, samples=samples))
    return result
