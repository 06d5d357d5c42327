"""Says why the network on show failed or is out of date."""

from dataclasses import replace

from ...language import tr
from ...learning.perceptron.recipes import MAX_PASSES, TrainingSettings, recipe_for
from ..state.diagnoser import FailureDiagnoser
from ..state.network_player import NetworkPlayer
from .banner import Banner

FEW_HIDDEN = 4


class NetworkBanner(Banner):
    def __init__(self, player: NetworkPlayer, diagnoser: FailureDiagnoser) -> None:
        super().__init__()
        self._player, self._diagnoser = player, diagnoser
        diagnoser.changed.connect(self._refresh)
        player.changed.connect(self._refresh)
        self._refresh()

    def _refresh(self) -> None:
        player, finding, result = self._player, self._diagnoser.finding, self._player.history.current
        if player.playing or not result:
            self.offer("")
        elif player.is_out_of_date(result):
            text = tr("The patterns to learn have changed: this network is out of date.")
            self.offer(text, tr("Train again"), player.toggle)
        elif player.learned_other_patterns:
            text = tr("This network learned “{name}”, not the open alphabet.", name=result.source)
            if result.learned and not player.document.project.notebook.step:  # a lab's step keeps its own data
                self.offer(text, tr("Go back to it"), player.learned_wanted.emit)
            else:
                self.offer(text)
        elif self._diagnoser.task.busy:
            self.offer(tr("Checking whether this alphabet can be learned…"), tr("Cancel"), self._diagnoser.task.cancel)
        elif not finding:
            self.offer("")
        else:
            settings = result.network.settings
            text = finding.explain(player.document.alphabet.labels, bool(settings.hidden), tr("the drawings marked ⚠"))
            if finding.identical:
                self.offer(text)
            elif settings.hidden and settings.hidden < FEW_HIDDEN:
                stuck = tr(
                    "So few hidden cells can get stuck, from some starting weights. Try another seed, or one more cell."
                )
                self.offer(
                    stuck, tr("Add a hidden cell"), lambda: player.train(replace(settings, hidden=settings.hidden + 1))
                )
            elif finding.separable:
                passes = min(max(10 * len(result.network.errors), 1000), MAX_PASSES)
                longer = replace(settings, max_passes=passes, floor=max(settings.floor, TrainingSettings().floor))
                self.offer(text, tr("Train longer"), lambda: player.train(longer))
            else:
                hidden = replace(recipe_for("hidden", result.network.size.cells), seed=settings.seed)
                self.offer(text, tr("Use a hidden layer"), lambda: player.train(hidden))
