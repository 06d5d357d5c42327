"""A lab, and a zip of its copies to mark.

Every student has their own seed, and has met every goal: three networks, two of them tested on 20,000 noisy
drawings, and a map. Each copy also holds a written answer and a pinned figure.
"""

import io
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
from PIL import Image

from retina_app.labs.folder import read_lab
from retina_app.labs.goals import evidence_of
from retina_app.labs.handout import project_of
from retina_app.labs.identity import seed_of
from retina_app.learning.perceptron.recipes import recipe_settings
from retina_app.learning.perceptron.training import Training
from retina_app.project.file import save_project
from retina_app.project.notebook import Lab, Notebook, Reply
from retina_app.project.results import MapResult, NetworkResult

RECIPES = {"constant": 0.5, "decaying": None, "annealed": 0.8}  # with the accuracy asked for at 10 % noise


def write_lab(folder: Path) -> Lab:
    folder.mkdir()
    blocks = ['+++\nalphabet = "digits"\n+++']
    for recipe, accuracy in RECIPES.items():
        noisy = f"noise = 0.1\naccuracy = {{ min = {accuracy} }}\n" if accuracy else ""
        blocks.append(f'```goal\nask = "Train."\nrecipe = "{recipe}"\nlearned = true\n{noisy}```')
    blocks += ['```text\nask = "Explain."\n```', '```figure\nask = "Show."\n```']
    (folder / "lab.toml").write_text("personal = true")
    (folder / "1.md").write_text("\n".join(blocks))
    (folder / "2.md").write_text('+++\ntab = "kohonen"\n+++\n```goal\nask = "Train."\ntopographic_error.max = 0.2\n```')
    return read_lab(folder)


def hand_in(lab: Lab, name: str, path: Path) -> None:
    seed, (first, second) = seed_of(name), (step.setup for step in lab.steps)
    alphabet, plan = (
        first.alphabet,
        replace(second, mapping=replace(second.mapping, seed=seed)).map_plan(second.samples()),
    )
    networks = (Training.on(alphabet, recipe_settings(recipe, seed=seed)).finish().network for recipe in RECIPES)
    results = [NetworkResult(network, alphabet, source="Digits") for network in networks]
    results.append(MapResult(plan, plan.run().map(plan.run().finish()), source="Square"))
    replies = [Reply(evidence=evidence_of(result, alphabet.patterns[0])) for result in results]
    specks, picture = np.random.default_rng(seed).random((500, 1300)) < 0.1, io.BytesIO()
    Image.fromarray(specks).save(picture, "PNG")  # some 50 kB, as a plot is
    replies += [Reply(f"{name} explains. " * 30), Reply("A figure.", picture=picture.getvalue())]
    notebook = Notebook(name, replies=dict(zip(["1/1", "1/2", "1/3", "2/1", "1/4", "1/5"], replies, strict=True)))
    save_project(replace(project_of(lab), notebook=notebook), path)


def write_copies(folder: Path, count: int) -> None:
    """Writes lab.retina and copies.zip."""
    lab, copies = write_lab(folder / "lab"), folder / "copies"
    save_project(project_of(lab), folder / "lab.retina")
    copies.mkdir()
    for number in range(count):
        hand_in(lab, f"Student {number}", copies / f"{number}.retina")
    shutil.make_archive(str(copies), "zip", copies)
