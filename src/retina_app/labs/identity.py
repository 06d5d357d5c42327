"""Who a copy belongs to: its origin, the names that it has had, and the seed that it began with."""

import hashlib
import re
import unicodedata
import uuid
from collections import Counter
from dataclasses import replace

from ..project.experiment import Experiment
from ..project.notebook import Notebook

SEEDS = 1_000_000  # few enough digits to be typed again


def plain_name(student: str) -> str:
    """The same for “Zoé Martin” and “MARTIN zoe”."""
    letters = (each for each in unicodedata.normalize("NFKD", student.casefold()) if not unicodedata.combining(each))
    return " ".join(sorted(re.findall(r"\w+", "".join(letters))))


def seed_of(student: str) -> int:
    return int.from_bytes(hashlib.sha256(plain_name(student).encode()).digest()) % SEEDS


def seeds_in(experiment: Experiment) -> list[int]:
    """The seed of each of its runs."""
    networks = [each.network.settings.seed for each in experiment.network_history.results]
    return networks + [each.plan.settings.seed for each in experiment.map_history.results]


def own_seed(notebook: Notebook) -> int:
    """The seed of a personal lab. It stays the same once the work has begun, even if the name is changed."""
    if notebook.seed is not None:
        return notebook.seed
    # Retina 2.0 did not record the seed, but all the evidence that it kept was made with that seed.
    seeds = Counter(seed for reply in notebook.replies.values() if reply.evidence for seed in seeds_in(reply.evidence))
    named = seed_of(notebook.student)
    return named if named in seeds or not seeds else seeds.most_common(1)[0][0]


def with_identity(notebook: Notebook) -> Notebook:
    """The notebook with its origin, its seed and the present name recorded. Call this before adding a reply."""
    name, names = " ".join(notebook.student.split()), notebook.names
    if plain_name(name) and plain_name(name) not in map(plain_name, names):
        names = (*names, name)
    return replace(notebook, origin=notebook.origin or uuid.uuid4().hex, names=names, seed=own_seed(notebook))
