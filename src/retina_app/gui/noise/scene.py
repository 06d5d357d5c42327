"""One recogniser at one level of noise, as the Noise tab describes it."""

from dataclasses import dataclass

from ...analysis.noise import Sweep, Trials, noise_sweep
from ...arrays import Indices
from ...language import tr
from ...learning.recogniser import Recogniser
from ...project.comparison import Comparison, Tested


@dataclass(frozen=True, eq=False)
class NoiseScene:
    recogniser: Recogniser
    level: float
    sweep: Sweep  # of this level alone
    confusion: Indices
    is_test: bool  # it was measured on the test patterns

    @classmethod
    def measure(cls, comparison: Comparison, result: Tested, level: float) -> "NoiseScene":
        """Measure a result at one level. This is slow, because the recogniser answers every noisy sample."""
        whole, recogniser = comparison.detailed(result)[0], result.recogniser
        trials, is_test = whole.trials, whole is comparison.tested
        sweep = noise_sweep([recogniser], trials.data, [level], limit=not is_test, **trials.settings.values())
        return cls(recogniser, level, sweep, sweep.trials.confusion(recogniser, level), is_test)

    @property
    def trials(self) -> Trials:
        return self.sweep.trials

    def headline(self) -> str:
        share = self.sweep.accuracy[0, 0]
        if self.is_test:
            return tr("Test accuracy: {share:.1%}", share=share)
        text = tr("Accuracy: {share:.1%}", share=share)
        if self.sweep.limit is not None:
            text += " · " + tr("limit {share:.1%}", share=self.sweep.limit[0])
        return text

    def explanation(self) -> str:
        """Why the accuracy is above the curve of right verdicts."""
        return tr(
            "Accuracy counts best guesses: the strongest output is the right one. The verdict “right” asks more: "
            "that output must fire, and fire alone. Here that happens {share:.1%} of the time.",
            share=self.sweep.shares["right"][0, 0],
        )
