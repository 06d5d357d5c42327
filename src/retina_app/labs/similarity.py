"""Finds the copies that have something in common. The teacher is told, and no score is changed."""

import hashlib
from collections import defaultdict
from collections.abc import Hashable, Iterator, Mapping

from ..language import tr, tr_noop
from ..project.notebook import Lab, Notebook
from ..project.own_rules import rule_kind
from ..project.questions import TextQuestion
from ..project.work import Project
from .goals import code_of_evidence
from .identity import own_seed, plain_name, seed_of, seeds_in

# The values that are compared between copies, by the sentence that reports a match.
Traits = dict[str, set[Hashable]]
OWN_WORDS = 40  # Two texts longer than this many characters are not the same by chance.
OWN_CODE = 200  # Likewise for code. A right rule is so short that many students write it alike.
MOST_NAMED = 3
SAME_FILE = tr_noop("Same file as {files}.")


def traits_of(lab: Lab, project: Project, digest: str) -> Traits:
    """What two students who worked apart would not share. `digest` is that of the project's file."""
    notebook = project.notebook
    written = (notebook.reply(key).value for key, each in lab.questions.items() if isinstance(each, TextQuestion))
    texts = [" ".join(str(text or "").casefold().split()) for text in written]
    origins: set[Hashable] = {notebook.origin} if notebook.origin else set()
    pictures: set[Hashable] = set()
    if lab.personal:  # Otherwise everyone has the same seed, and so the same runs and figures.
        given = {each.seed for step in lab.steps for each in (step.setup.training, step.setup.map_settings)}
        # Seeds typed by hand are small, and many students try the same ones.
        origins |= {seed for seed in seeds_in(project) if seed >= 10_000 and seed not in given}
        origins |= {own_seed(notebook)} - {seed_of("")}
        pictures = {hashlib.sha256(reply.picture).digest() for reply in notebook.replies.values() if reply.picture}
    return {
        SAME_FILE: {digest},
        tr_noop("Same name as {files}."): {name} if (name := plain_name(notebook.student)) else set(),
        tr_noop("Same origin as {files}."): origins,
        tr_noop("Same writing as {files}."): {text for text in [*texts, " ".join(texts)] if len(text) > OWN_WORDS},
        tr_noop("Same code as {files}."): {code for code in _added_code(lab, notebook) if len(code) > OWN_CODE},
        tr_noop("Same figure as {files}."): pictures,
    }


def describe_similarities(traits: Mapping[str, Traits], titles: Mapping[str, str]) -> dict[str, list[str]]:
    """For each file, sentences that name the other files with which it shares a trait.

    `titles` gives some files a shorter name.
    """
    files_with = defaultdict[Hashable, set[str]](set)
    for file, own in traits.items():
        for sentence, values in own.items():
            for value in values:
                files_with[sentence, value].add(file)
    found: dict[str, list[str]] = {file: [] for file in traits}
    for file, own in traits.items():
        identical = set().union(*(files_with[SAME_FILE, value] for value in own[SAME_FILE]))
        for sentence, values in own.items():
            others = set().union(*(files_with[sentence, value] for value in values))
            others -= {file} if sentence == SAME_FILE else identical
            names = sorted(titles.get(other, other) for other in others)
            if len(names) > MOST_NAMED:
                names[MOST_NAMED:] = ["…"]
            if names:
                found[file].append(tr(sentence, files=", ".join(names)))
    return found


def _added_code(lab: Lab, notebook: Notebook) -> Iterator[str]:
    """For each text in the notebook, what the student added to the starter, without its spaces."""
    for step in lab.steps:
        given = rule_kind(step.is_about_maps).text(step.setup).splitlines()
        for key, question in step.questions.items():
            reply = notebook.reply(key)
            code = reply.text if question.takes_code else code_of_evidence(reply)
            # Docstrings are left out: everyone has the starter's, in one language or another.
            lines = "".join(code.split('"""')[::2]).splitlines()
            added = (line for line in lines if line not in given)
            yield "".join("".join(added).split())
