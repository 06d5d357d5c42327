"""Plays the perceptron's training, and keeps its networks in the document."""

from contextlib import suppress
from functools import lru_cache

from PySide6.QtCore import Signal

from ...alphabet import Alphabet
from ...arrays import Floats
from ...data import Data, positions
from ...errors import RetinaError
from ...language import tr, tr_count
from ...learning.perceptron.network import Network
from ...learning.perceptron.recipes import TrainingSettings
from ...learning.perceptron.training import Presentation, Training, TrainingSnapshot
from ...project.results import NetworkResult, ResultHistory, TestCurve
from ..jobs.compiler import Compiler
from ..jobs.worker import Task
from .consent import Consent
from .document import NO_STROKE, Document
from .playback import Playback, PlaybackPace
from .player import Player

NEARLY_LEARNED = 0.03  # a run with this share of errors in a pass is good enough while a point is being dragged


@lru_cache(maxsize=1)
def _untrained(learned: Data, settings: TrainingSettings) -> Network | None:
    with suppress(RetinaError):  # settings that contradict each other are refused when Train is pressed
        return Training.on(learned, settings).start().network
    return None


def _pace_of(run: Training) -> PlaybackPace:
    """A run that stops early usually ends within some tens of passes, so only its first few are shown slowly."""
    is_short = run.settings.stop_early and not run.settings.rule.hidden_sizes
    slow_passes = 3 if is_short else max(run.max_passes / 100, 3) ** 0.8
    seconds = 1 if run.examples.graded else 7 if run.max_passes > 30 else 3
    return PlaybackPace(run.total_steps, slow_passes * run.steps_per_pass, seconds, run.steps_per_pass)


class NetworkPlayer(Player[TrainingSnapshot, NetworkResult]):
    history_field = "network_history"
    learned_wanted = Signal()  # The user wants to go back to the data that the network on show learned.

    def __init__(self, document: Document, compiler: Compiler, consent: Consent) -> None:
        super().__init__(document, compiler, consent)
        self.training: Training | None = None  # the run that the timeline plays
        self.learned: Data = Alphabet.empty()  # its patterns
        self._source = ""  # the name of these patterns
        self._start: list[Floats] | None = None  # its first weights, if they were set by hand
        self._tested: Data | None = None  # the patterns that it is tested on as it learns
        self._reuses_start = False  # the next run starts from `_start` too
        self.is_following = False  # the network on show is being trained again, because a point has moved
        self._retraining = Task(self)
        self._retraining.changed.connect(self._retrain)
        document.split_changed.connect(self._follow_patterns)
        compiler.advanced.connect(self.moved)
        document.settings_changed.connect(self.changed)
        document.networks_changed.connect(self.moved)

    @property
    def network(self) -> Network | None:
        """The network at the moment on show. The project has it as far as it was trained."""
        return self.snapshot.network if self.snapshot else self.document.project.network

    @property
    def untrained(self) -> Network | None:
        """The network with which the next run would start."""
        project = self.document.project
        return _untrained(project.split[0], project.training) if self.ready else None

    @property
    def network_to_set(self) -> Network | None:
        """The network whose weights can be set by hand: one that looks at the open alphabet's own cells."""
        network, learned = self.network or self.untrained, self.document.project.split[0]
        fits = network and (network.size, network.classes) == (learned.size, learned.classes)
        return network if network and fits and network.has_readable_weights else None

    @property
    def can_answer(self) -> bool:
        """Whether the network on show can be asked about the retina, here and now."""
        network = self.network
        return network is not None and network.can_read(self.document.alphabet) and not self.is_warming_up

    @property
    def is_warming_up(self) -> bool:
        settings = self.network.settings if self.network else self.document.project.training
        return not all(map(self.compiler.has_loaded, settings.inputs.answering_stages))

    @property
    def presentation(self) -> Presentation | None:
        return self.snapshot.presentation if self.snapshot else None

    @property
    def learned_other_patterns(self) -> bool:
        """Whether the network on show comes from another alphabet, or from this one before an edit."""
        return self.network is not None and self.network.fingerprint != self.document.project.split[0].fingerprint

    @property
    def results_on_data(self) -> list[NetworkResult]:
        """The kept networks that learned the present patterns, oldest first."""
        fingerprint = self.document.project.split[0].fingerprint
        return [each for each in self.history.results if each.fingerprint == fingerprint]

    @property
    def ready(self) -> bool:
        return len(self.document.project.data) > 0

    @property
    def stale(self) -> bool:
        project = self.document.project
        return not self.training or (self.training.settings, self.learned) != (project.training, project.split[0])

    @property
    def code_to_run(self) -> str:
        return self.document.project.training.code

    def is_out_of_date(self, result: NetworkResult) -> bool:
        return self.document.project.is_out_of_date(result)

    def summary(self, result: NetworkResult) -> str:
        network = result.network
        if result.is_set_by_hand:
            return ""
        passes = tr_count("{n} pass", "{n} passes", len(network.errors))
        return passes if network.outcome == "learned" else tr("not learned") if network.outcome else tr("unfinished")

    def train(self, settings: TrainingSettings, full_speed: bool = False) -> None:
        """Start a run with these settings, whatever is on show."""
        self.stop()
        self.document.set(training=settings)
        self.toggle(full_speed)

    def set_by_hand(self, layers: list[Floats], stroke: int = NO_STROKE) -> None:
        """Trained networks stay as they are: the changes go to a copy, from which training can go on."""
        self.pause()
        self._stop_following()
        if not (network := self.network_to_set):
            return
        project, current = self.document.project, self.history.current
        earlier = current if current and current.is_set_by_hand else None
        number = earlier.number if earlier else self.history.last_number + 1
        start = Training.on(project.split[0], network.settings, layers).start().network
        result = NetworkResult(start, project.split[0], start=start.layers, source=project.data_title, number=number)

        def show(history: ResultHistory[NetworkResult]) -> None:
            self.pause()
            self.set_history(history)
            self.reload()

        def take_back() -> None:
            if earlier:
                return show(self.history.with_result(earlier))
            history = self.history.without([number])
            show(history.choosing(current.number if current and current in history.results else None))

        self.document.push(tr("Set by hand"), lambda: show(self.history.with_result(result)), take_back, stroke)

    def choose(self, number: int | None) -> None:
        self._stop_following()
        super().choose(number)

    def begin(self) -> None:
        self._stop_following()
        project = self.document.project
        learned, settings, start = project.split[0], project.training, self._start if self._reuses_start else None
        if start and not Training.can_start_from(learned, settings, start):
            start = None
        self._reuses_start = False
        self.load(self._playback(learned, project.data_title, settings, start))

    def show_result(self, result: NetworkResult | None) -> None:
        self._reuses_start = bool(result and result.is_set_by_hand)
        if result and result.learned:
            network = result.network
            playback = self._playback(result.learned, result.source, network.settings, result.start)
            if self._tested and result.test_curve and result.test_curve.fingerprint == self._tested.fingerprint:
                playback.add_measures(result.test_curve.points)
            self.load(playback, network.step, over=bool(network.outcome) or result.is_set_by_hand)
        is_trained = result and result.network.step and not self.learned_other_patterns
        self.said.emit(result.network.conclusion() if result and is_trained else "")

    def result_at(self, snapshot: TrainingSnapshot) -> NetworkResult:
        curve = None
        if self._tested and self.playback:
            points = [(step, share) for step, share in self.playback.measures if step <= snapshot.step]
            curve = TestCurve(self._tested.fingerprint, points)
        return NetworkResult(snapshot.network, self.learned, start=self._start, test_curve=curve, source=self._source)

    def report_outcome(self) -> None:
        network = self.document.project.network
        self.said.emit(network.conclusion() if network and network.outcome else "")

    def stop(self) -> None:
        super().stop()
        if network := self.document.project.network:
            self.said.emit(network.conclusion())

    def position(self) -> str:
        assert self.playback
        passes, shown = divmod(self.step, self.playback.pace.pass_length)
        if shown and not self.playing:
            return tr("pass {n}, pattern {k}", n=passes + 1, k=shown)
        return tr("pass {n}", n=passes)

    def _follow_patterns(self) -> None:
        """A run must not carry on with patterns that have changed. After Undo, their own network comes back on show."""
        self.pause()
        current, own = self.history.current, self.results_on_data
        if current and own and current not in own and not self.document.is_opening:
            self.choose(own[-1].number)
        else:
            self.is_following = self._should_follow()
            self.reload()
            self._retrain()

    def _should_follow(self) -> bool:
        """A network follows its points, unless the user is setting it by hand or stepping through its run."""
        project, current = self.document.project, self.history.current
        if not project.data_kind.is_edited_on_plane or not current or self.document.is_opening:
            return False
        if current.network.settings.code:  # A student's code runs only when they ask for it.
            return False
        is_held = current.is_set_by_hand or self.is_stepping
        return project.is_out_of_date(current) and not is_held and len(project.split[0].classes) > 1

    def _stop_following(self) -> None:
        self.is_following = False
        self._retraining.cancel()

    def _retrain(self) -> None:
        """Train again from the start. If the points move on meanwhile, it stops once it has nearly learned."""
        current, learned = self.history.current, self.document.project.split[0]
        if not self.is_following or self._retraining.busy or not current:
            return
        if current.fingerprint == learned.fingerprint:
            self.is_following = False
            return self.changed.emit()
        run, points = Training.on(learned, current.network.settings), self.document.project.points

        def train() -> NetworkResult:
            self.compiler.wait(*run.stages)
            for snapshot in run.snapshots():
                is_nearly_learned = (snapshot.network.errors[-1:] <= max(NEARLY_LEARNED * len(learned), 2)).any()
                if is_nearly_learned and self.document.project.points is not points:
                    break
            return NetworkResult(snapshot.network, learned, source=current.source, number=current.number)

        self._retraining.call(train, self._take_retrained)

    def _take_retrained(self, result: NetworkResult) -> None:
        if self.is_following and self.history.chosen == result.number:
            self.set_history(self.history.with_result(result))
            self.reload()

    def _playback(
        self, learned: Data, source: str, settings: TrainingSettings, start: list[Floats] | None
    ) -> Playback[TrainingSnapshot]:
        self.training = run = Training.on(learned, settings, start)
        self.learned, self._source, self._start, self._tested = learned, source, start, None
        pace = _pace_of(run)
        present, tested = self.document.project.split
        if not tested or present != learned or not settings.inputs.can_test(tested.size, learned.size):
            return Playback(run, pace)
        self._tested = tested
        some = slice(None, None, max(1, tested.patterns.size // 2_000_000))
        patterns, targets = tested.patterns[some], positions(tested.labels[some], learned.classes)
        return Playback(run, pace, lambda now: (len(now.network.wrong_outputs(patterns, targets)) / len(targets),))
