"""The drawings of the open alphabet, with noisy copies of them."""

from dataclasses import dataclass

from ..alphabet import Alphabet
from ..analysis.noise import noisy_copies
from ..analysis.samples import SampleKind, Samples, cell_names
from ..language import tr_noop
from ..settings import setting
from .source import Drawings, Source, count_setting

ALPHABET = SampleKind(
    "alphabet",
    tr_noop("Alphabet"),
    recipe="analysis",
    first_view="neurons",
    is_pictured=True,
    uses_retina=True,
    when_empty=tr_noop("There is no pattern to learn."),
)


@dataclass(frozen=True, kw_only=True, eq=False)
class AlphabetSource(Source):
    kind: SampleKind = ALPHABET
    count: int = count_setting()
    noise: float = setting(
        0.05, tr_noop("Copy noise"), tr_noop("The share of cells flipped in the copies of an alphabet."), high=0.5
    )

    def samples(self, drawings: Drawings) -> Samples:
        return self.samples_of(drawings.alphabet)

    def samples_of(self, alphabet: Alphabet) -> Samples:
        """The drawings, then as many rounds of noisy copies as fit in the sample count."""
        copies = self.count // max(len(alphabet), 1) - 1
        if copies > 0 and len(alphabet):
            alphabet = alphabet.merged(noisy_copies(alphabet, copies, self.noise))
        return Samples(self.kind, alphabet.flat, cell_names(alphabet.size), alphabet.labels, alphabet.size)

    def inputs(self, drawings: Drawings) -> tuple[object, ...]:
        return self, drawings.alphabet

    def title(self, drawings: Drawings) -> str:
        return drawings.alphabet_title

    def is_ready_made(self, drawings: Drawings) -> bool:
        return len(drawings.alphabet) > 0
