"""A project that is damaged, oversized or from a newer Retina gets a quick refusal that says which."""

import io
import json
import zipfile
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from retina_app import RetinaError, load_project
from retina_app.project.file import save_project
from retina_app.project.notebook import Notebook, Reply
from retina_app.project.work import Project

from helpers import SAMPLES
from helpers.project_files import dictionaries, members, rewritten


def saved_again(name):
    save_project(load_project(SAMPLES / name), "new.retina")
    return members("new.retina")


def renaming_each_key(parts):
    document = json.loads(parts["project.json"])
    for entry in list(dictionaries(document)):
        for key in list(entry):
            entry["renamed"] = entry.pop(key)
            yield rewritten(parts, document)
            entry[key] = entry.pop("renamed")


def test_a_later_format_is_refused_by_its_number():
    parts = members(SAMPLES / "version-2.retina")
    with pytest.raises(RetinaError, match=r"newer Retina \(format version 99"):
        load_project(rewritten(parts, json.loads(parts["project.json"]) | {"version": 99}))


@pytest.mark.parametrize(
    "change",
    [
        lambda it: it.update(quiz=[]),
        lambda it: it.update(source="sounds"),
        lambda it: it["sources"][0].update(kind="sounds"),
        lambda it: it["sources"][0]["settings"].update(pitch=3),
        lambda it: it["settings"]["mapping"].update(recipe="quick"),
        lambda it: it["networks"][0]["settings"].update(momentum=0.9),
        lambda it: it["networks"][0].update(outcome="overheated"),
        lambda it: it["maps"][0].update(kind="hierarchical"),
    ],
)
def test_something_unknown_means_a_newer_retina(change):
    parts = saved_again("version-1.retina")
    change(document := json.loads(parts["project.json"]))
    with pytest.raises(RetinaError, match="saved by a newer Retina"):
        load_project(rewritten(parts, document))


@pytest.mark.parametrize("name", ["version-1.retina", "2.0.0/map-cities.retina"])
def test_a_renamed_key_of_a_released_format_is_damage(name):
    for path in renaming_each_key(members(SAMPLES / name)):
        with pytest.raises(RetinaError, match="damaged"):
            load_project(path)


def test_no_renamed_key_is_ignored():
    for path in renaming_each_key(saved_again("version-1.retina")):
        with pytest.raises(RetinaError, match=r"damaged|newer Retina"):
            load_project(path)


@pytest.mark.parametrize("name", ["version-1.retina", "1.0.0/table.retina"])
def test_any_array_of_another_shape_or_a_pickle_is_damage(name):
    parts = saved_again(name)
    for member in parts.keys() - {"project.json"}:
        array = np.load(io.BytesIO(parts[member]))
        for wrong in np.concatenate([array, array], axis=-1), array[None], np.array([{}], object):
            with pytest.raises(RetinaError, match="damaged"):
                load_project(rewritten(parts, **{member: wrong}))


def test_weights_that_are_not_numbers_are_damage():
    parts = saved_again("2.0.0/xor.retina")
    member = json.loads(parts["project.json"])["networks"][0]["layers"][0]
    with pytest.raises(RetinaError, match="damaged"):
        load_project(rewritten(parts, **{member: np.load(io.BytesIO(parts[member])) * np.nan}))


def test_a_bit_flipped_anywhere_is_refused_or_changes_nothing():
    sound, content = saved_again("2.0.0/map-cities.retina"), Path("new.retina").read_bytes()
    for bit in np.random.default_rng(0).integers(8 * len(content), size=600).tolist():
        flipped = bytearray(content)
        flipped[bit // 8] ^= 1 << bit % 8
        Path("flipped.retina").write_bytes(flipped)
        try:
            save_project(load_project("flipped.retina"), "again.retina")
        except RetinaError as error:
            assert "damaged" in str(error) or "exceed" in str(error), bit
        else:
            assert members("again.retina") == sound, bit


def test_a_flipped_bit_in_an_arrays_header_ends_in_no_traceback_even_with_a_right_checksum():
    parts, refused = saved_again("2.0.0/xor.retina"), 0
    for bit in range(0, 8 * 80, 3):
        array = bytearray(parts["arrays/0.npy"])
        array[bit // 8] ^= 1 << bit % 8
        try:
            load_project(rewritten(parts | {"arrays/0.npy": bytes(array)}))
        except RetinaError:
            refused += 1
    assert refused > 150


def test_half_an_emoji_is_refused_in_a_file_and_never_written():
    save_project(replace(Project(), notebook=Notebook(replies={"a/1": Reply("yes \ud83d")})), "a.retina")
    assert load_project("a.retina").notebook.reply("a/1").value == "yes ?"
    parts = members("a.retina")
    document = json.loads(parts["project.json"])
    document["notebook"]["replies"]["a/1"]["value"] = "yes \ud83d"
    with pytest.raises(RetinaError, match="damaged"):
        load_project(rewritten(parts, document))


@pytest.mark.parametrize(("lists", "level"), [(6_000_000, 9), (3_000_000, 1)])
def test_json_that_would_fill_the_memory_is_not_parsed(monkeypatch, lists, level):
    with zipfile.ZipFile("a.retina", "w", zipfile.ZIP_DEFLATED, compresslevel=level) as archive:
        archive.writestr("project.json", b"[" + b"[]," * lists + b"[]]")
    monkeypatch.setattr("msgspec.json.decode", lambda _: pytest.fail("parsed"))
    with pytest.raises(RetinaError, match="damaged"):
        load_project("a.retina")
