"""Says when the map on show no longer goes with the samples."""

from functools import partial

from ...language import tr
from ...project.choosing import with_table_of
from ...project.results import MapResult
from ..controls.banner import Banner
from ..controls.widgets import refresh_on
from ..state.map_player import MapPlayer


class MapBanner(Banner):
    def __init__(self, player: MapPlayer) -> None:
        super().__init__()
        self._player = player
        self.is_frozen = False  # If it appeared during a stroke, the map would move under the brush.
        refresh_on(self.refresh, player.changed)

    def refresh(self) -> None:
        player, result, sampler = self._player, self._player.history.current, self._player.sampler
        if self.is_frozen:
            return
        if sampler.problem and result:
            self.offer(sampler.problem)
        elif not result or player.playing or not sampler.value or sampler.are_those_of(result):
            self.offer("")
        elif player.backdrop and player.backdrop.samples.kind.is_toured:
            self.offer("")  # The view says it instead, so that the cities do not move between two clicks.
        elif result.plan.samples.table and not (player.is_edited and player.is_out_of_date(result)):
            text = tr("This map learned “{name}”, not the present samples.", name=result.source)
            is_same_table = result.plan.samples.table is player.document.project.table_source.table
            if is_same_table and player.is_out_of_date(result):
                text = tr("This map learned the table with other choices than the present ones.")
            self.offer(text, tr("Back to its table and columns"), partial(self._go_back, result))
        elif player.is_out_of_date(result):
            text = tr("The samples have changed: this map is out of date.")
            self.offer(text, tr("Train again") if player.ready else "", player.toggle)
        else:
            text = tr("This map learned “{name}”, not the present samples.", name=result.source)
            self.offer(text, tr("Show the samples"), player.reset)

    def _go_back(self, result: MapResult) -> None:
        document = self._player.document
        document.edit(tr("Samples"), **with_table_of(document.project, result))
