"""Finds, among a student's runs, the evidence for each goal. The order in which the runs were made does not matter."""

from collections.abc import Collection, Sequence

from ..project.experiment import Experiment
from ..project.notebook import Lab, LabStep, Notebook, Reply
from ..project.work import Project
from .answers import check_replies
from .goals import evidence_of, facts_needed_from, judge_step


def with_goals_met(
    lab: Lab,
    step: LabStep,
    notebook: Notebook,
    runs: Sequence[Experiment],
    keys: Collection[str],
    latest: Experiment | None = None,
) -> Notebook:
    """Return `notebook` with evidence from `runs` for those of the goals in `keys` that can be met.

    Other questions may depend on a goal's run. Its evidence is then changed if that gets more of them right.
    `latest` is the run that the student has just made. It replaces older evidence if the same answers stay right.
    """
    goals = [key for key in step.goals if key in keys]

    def with_evidence(notebook: Notebook, key: str, run: Experiment) -> Notebook | None:
        tried = notebook.replying(key, Reply(evidence=run))
        return tried if judge_step(lab, step, tried)[key].met else None

    def right_keys(notebook: Notebook) -> set[str]:
        checked = check_replies(step, notebook, judge_step(lab, step, notebook))
        return {key for key, each in checked.items() if each.right}

    def with_unmet_goals_tried(notebook: Notebook) -> Notebook:
        for key in goals:
            if key not in right_keys(notebook):
                notebook = next(filter(None, (with_evidence(notebook, key, run) for run in runs)), notebook)
        return notebook

    notebook = with_unmet_goals_tried(notebook)
    for key in goals:
        for run in runs if facts_needed_from(step, key) else ():
            if tried := with_evidence(notebook, key, run):
                tried = with_unmet_goals_tried(tried)
                before, after = right_keys(notebook), right_keys(tried)
                if after > before or (after == before and run is latest):
                    notebook = tried
    return notebook


def with_goals_met_in_file(lab: Lab, project: Project, steps: Sequence[LabStep]) -> Notebook:
    """The project's notebook, with each goal of `steps` met by any run of the project that can meet it."""
    notebook = project.notebook
    for step in steps:
        state = project if step.name == notebook.step else notebook.step_states.get(step.name)
        drawing = state.drawing if state else None
        runs = [evidence_of(result, drawing) for result in reversed(step.results_in(project))]
        notebook = with_goals_met(lab, step, notebook, runs, step.questions)
    return notebook
