"""Finds, among a student's runs, the evidence for each goal. The order in which the runs were made does not matter."""

from collections.abc import Collection, Sequence

from ..project.experiment import Experiment
from ..project.notebook import Lab, Notebook, Reply, Step
from ..project.results import MapResult, NetworkResult
from ..project.work import Project
from .answers import marks_of
from .goals import evidence_of, examine_step, facts_needed_from, goals_of


def earn_goals(
    lab: Lab,
    step: Step,
    notebook: Notebook,
    runs: Sequence[Experiment],
    keys: Collection[str],
    latest: Experiment | None = None,
) -> Notebook:
    """Return `notebook` with evidence from `runs` for those of the goals in `keys` that can be met.

    Other questions may depend on a goal's run. Its evidence is then changed if that gets more of them right.
    `latest` is the run that the student has just made. It replaces older evidence if nothing is lost by that.
    """
    goals = [key for key in goals_of(step) if key in keys]

    def with_evidence(notebook: Notebook, key: str, run: Experiment) -> Notebook | None:
        tried = notebook.replying(key, Reply(evidence=run))
        return tried if examine_step(lab, step, tried)[key].met else None

    def right_keys(notebook: Notebook) -> set[str]:
        marks = marks_of(step, notebook, examine_step(lab, step, notebook))
        return {key for key, mark in marks.items() if mark.right}

    def filled(notebook: Notebook) -> Notebook:
        for key in goals:
            if key not in right_keys(notebook):
                notebook = next(filter(None, (with_evidence(notebook, key, run) for run in runs)), notebook)
        return notebook

    notebook = filled(notebook)
    for key in goals:
        for run in runs if facts_needed_from(step, key) else ():
            if tried := with_evidence(notebook, key, run):
                tried = filled(tried)
                before, after = right_keys(notebook), right_keys(tried)
                if after > before or (after == before and run is latest):
                    notebook = tried
    return notebook


def earn_in_file(lab: Lab, project: Project, steps: Sequence[Step]) -> Notebook:
    """The project's notebook, with each goal of `steps` met by any run of the project that can meet it."""
    notebook = project.notebook
    for step in steps:
        state = project if step.name == notebook.step else notebook.step_states.get(step.name)
        results: Sequence[NetworkResult | MapResult] = project.network_history.results
        if step.is_about_maps:
            results = project.map_history.results
        runs = [evidence_of(result, state.drawing if state else None) for result in reversed(results)]
        notebook = earn_goals(lab, step, notebook, runs, step.questions)
    return notebook
