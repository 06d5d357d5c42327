"""Analyses a map that is at rest: its winners, its groups, and where new rows fall."""

from dataclasses import replace

from PySide6.QtCore import QObject

from ...analysis.groups import find_groups
from ...analysis.map_fit import measure_fit
from ...analysis.placing import Placement
from ..jobs.background_value import BackgroundValue
from ..jobs.compiler import Compiler
from .scene import Question, Scene


class MapAnalyser(BackgroundValue[Scene]):
    """While a map trains, some of the samples are enough. At rest, all are counted."""

    def __init__(self, parent: QObject, compiler: Compiler) -> None:
        super().__init__(parent)
        self._compiler = compiler

    def analyse(self, scene: Scene, question: Question | None) -> None:
        """Without a question, only the winners are found."""
        self.follow((scene, question), lambda: self._analysed(scene, question))

    def _analysed(self, scene: Scene, question: Question | None) -> Scene:
        assert scene.map
        self._compiler.wait("map")
        fit = scene.full_fit or measure_fit(scene.map, scene.samples.values)
        scene = replace(scene, fit=fit, question=question)
        if question and scene.map:
            grouping = find_groups(scene.map, scene.samples, fit, question.group_count)
            placement = Placement.of(scene.map, fit, question.new_rows) if question.new_rows else None
            scene = replace(scene, grouping=grouping, placement=placement)
        return scene.prepared()
