"""Says when the map on show no longer goes with the samples."""

from ...language import tr
from ..controls.banner import Banner
from ..state.map_player import MapPlayer


class MapBanner(Banner):
    def __init__(self, player: MapPlayer) -> None:
        super().__init__()
        self._player = player
        self.held = False  # while the brush is down: the map must not move under it
        player.changed.connect(self.refresh)
        self.refresh()

    def refresh(self) -> None:
        player, result, sampler = self._player, self._player.shelf.current, self._player.sampler
        if self.held:
            return
        if sampler.problem and result:
            self.offer(sampler.problem)
        elif not result or player.playing or not sampler.scene or sampler.are_those_of(result):
            self.offer("")
        elif player.is_out_of_date(result):
            text = tr("The samples have changed: this map is out of date.")
            self.offer(text, tr("Train again") * player.ready, player.toggle)
        else:
            text = tr("This map learned “{name}”, not the present samples.", name=result.source)
            self.offer(text, tr("Show the samples"), player.reset)
