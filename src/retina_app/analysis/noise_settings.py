"""The settings of a noise sweep."""

from dataclasses import dataclass

from ..language import tr_noop
from ..settings import Settings, seed_setting, setting

USUAL_LEVELS = tuple(step / 40 for step in range(21))


@dataclass(frozen=True, kw_only=True)
class NoiseSettings(Settings):
    kind: str = setting(
        "flips",
        tr_noop("Noise"),
        tr_noop("What befalls each cell: inverted, erased or inked. Shifts move the whole drawing by one cell."),
        choices={
            "flips": tr_noop("Flips"),
            "erasures": tr_noop("Erasures"),
            "ink": tr_noop("Added ink"),
            "shifts": tr_noop("Shifts"),
        },
        basic=True,
    )
    trials: int | None = setting(
        None,
        tr_noop("Trials"),
        tr_noop(
            "Noisy copies of each drawing at each level. Automatic makes about 20,000 in all; 1000 for handwriting."
        ),
        kind=int,
        low=1,
        high=1_000_000,
        automatic=True,
        basic=True,
    )
    seed: int = seed_setting()
