"""What a student is told when a run does not meet a goal: what happened, and what to do next."""

from ..language import tr, tr_count, tr_noop
from ..project.questions import Value
from .facts import SEED, SETTING, Attempt, Fact

# By the fact's name. {found} is the run's value, and {wanted} says what the goal asks, such as "at most 12".
MEASURES = {
    "patterns": tr_noop("The number of patterns learned is {found}, and it should be {wanted}."),
    "labels": tr_noop("The number of labels is {found}, and it should be {wanted}."),
    "recipe": tr_noop("This run follows the recipe “{found}”, but this goal is about “{wanted}”."),
    "passes": tr_noop("This run took {found} passes. The goal is {wanted}."),
    "accuracy": tr_noop("This network reaches {found}. The goal is {wanted}."),
    "test_accuracy": tr_noop("On the test patterns, this network reaches {found}. The goal is {wanted}."),
    "margin": tr_noop("The margin is {found}. The goal is {wanted}."),
    "nearest": tr_noop("Your drawing is closest to “{found}”. It should be closest to “{wanted}”."),
    "distance": tr_noop("The number of cells that you changed is {found}. It should be {wanted}."),
    "shift_of": tr_noop("This is a shifted “{found}”. Shift “{wanted}” instead."),
    "verdict": tr_noop("The verdict on this drawing is “{found}”, and you are looking for “{wanted}”. Try another."),
    "best_guess": tr_noop("The network's best guess is “{found}”, and you are looking for “{wanted}”."),
    "neurons": tr_noop("This map has {found} neurons. It should have {wanted}."),
    "pieces": tr_noop("The number of separate pieces is {found}. It should be {wanted}."),
    "quantisation_error": tr_noop("The quantisation error is {found}. It should be {wanted}."),
    "topographic_error": tr_noop("The topographic error is {found}. It should be {wanted}."),
    SEED: tr_noop("This run used the seed {found}, but yours is {wanted}. The button ↺ above brings it back."),
}
# By the fact's name and the run's value, where the value alone explains the failure.
# None means that the run has no such value.
CASES: dict[tuple[str, Value | None], str] = {
    ("data", "same"): tr_noop("This run learned the step's data as they were. Make your change, then train again."),
    ("data", "extended"): tr_noop("This run learned more patterns than the step's. The button ↺ above undoes that."),
    ("data", "other"): tr_noop("This run learned other data than the step's. The button ↺ above brings them back."),
    ("separable", True): tr_noop("Some weights can still learn all of these patterns. Make the task harder."),
    ("separable", False): tr_noop("No weights can learn all of these patterns: some of them contradict each other."),
    ("matches", True): tr_noop("Your code is the course's own rule. Here it should be another."),
    ("matches", False): tr_noop("Your rule differs from the course's. The first difference is shown under your code."),
    ("matches", None): tr_noop("Train with the recipe “My rule”, and let the run go on to the end."),
    ("finished", False): tr_noop("This run is not over. Let it go on to the end."),
    ("finished", True): tr_noop("This run is already over. Start another, and pause it on the way."),
    ("learned", True): tr_noop("This network has learned every pattern, but here it should fail."),
    ("by_hand", False): tr_noop("Training found these weights. Here you are asked to set them yourself."),
    ("by_hand", True): tr_noop("You set these weights by hand. Here training has to find them."),
    ("missed", False): tr_noop("This time the pattern's own output fired. Present another pattern."),
    ("missed", True): tr_noop("This time the pattern's own output stayed silent. Present another pattern."),
    ("missed", None): tr_noop("Present the patterns one at a time, with Step."),
    ("nearest", None): tr_noop("Your drawing is as close to one label as to another. Start again from “{wanted}”."),
    ("distance", 0): tr_noop("This is still a drawing that the network learned. Click a cell to change it."),
    ("shift_of", None): tr_noop("The retina does not show a shifted “{wanted}” yet."),
    ("standardised", False): tr_noop("This run learned the columns as they are. Tick Standardise, and train again."),
    ("standardised", True): tr_noop("This run learned standardised columns. Untick Standardise, and train again."),
    ("growing", False): tr_noop("This map has a fixed lattice. Turn dynamic mode on, and train again."),
    ("growing", True): tr_noop("This map grows. Turn dynamic mode off, and train again."),
    ("followed", False): tr_noop("This network started afresh. Change the samples under one that has already grown."),
    ("followed", True): tr_noop("This network carried on from an earlier one. Train a new one."),
}


def advice(attempt: Attempt, name: str, fact: Fact, value: Value | None, wanted: str) -> str:
    """The sentence for a fact whose `value` is not what is `wanted`."""
    words = {"title": tr(fact.title), "found": fact.show(value), "wanted": wanted}
    if (name, value) == ("learned", False):
        return _not_learned(attempt)
    if name == "nearest" and "shift_of" in attempt.goal.facts:
        return tr("The drawing is shifted, but not to the place that this goal asks for.")
    if sentence := CASES.get((name, value)):
        return tr(sentence, **words)
    if value is None and not name.startswith(SETTING):
        return tr("“{title}” cannot be measured on this run.", **words)
    if name in MEASURES:
        return tr(MEASURES[name], **words)
    if not name.startswith(SETTING):
        return tr("For this run, “{title}” is {found}. It should be {wanted}.", **words)
    if value is True:
        return tr("“{title}” was on for this run. Turn it off, and train again.", **words)
    if value is False:
        return tr("“{title}” was off for this run. Turn it on, and train again.", **words)
    return tr("“{title}” was {found} for this run. Make it {wanted}, and train again.", **words)


def _not_learned(attempt: Attempt) -> str:
    count = attempt.wrong_patterns
    wrong = tr_count("{n} pattern still gets a wrong answer.", "{n} patterns still get a wrong answer.", count)
    if attempt.result.is_set_by_hand:
        return f"{wrong} {tr('Keep adjusting.')}"
    if attempt.network.outcome:
        return f"{wrong} {tr('Training has ended, so change something and try again.')}"
    return f"{wrong} {tr('Let the training go on.')}"
