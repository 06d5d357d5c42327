"""The light and the dark palette, for the window and for the charts that are drawn without it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Colours:
    window: str
    card: str
    text: str
    muted: str
    faint: str
    line: str
    edge: str
    accent: str
    on_accent: str
    wash: str
    paper: str  # a blank cell
    ink: str
    good: str
    warning: str
    warning_wash: str
    bad: str
    positive: str  # a link's sign
    negative: str
    series: tuple[str, ...]  # for curves and labels; the first ones stay distinct to colour-blind eyes
    diverging: tuple[str, ...]
    sequential: tuple[str, ...] = ("#440154", "#414487", "#2a788e", "#22a884", "#7ad151", "#fde725")  # viridis

    def nth(self, index: int) -> str:
        return self.series[index % len(self.series)]


LIGHT = Colours(
    window="#f2f4f8", card="#ffffff", text="#1c2333", muted="#5b6579", faint="#9aa3b4", line="#e2e6ee",
    edge="#cbd2de", accent="#3558d4", on_accent="#ffffff", wash="#e8edfd", paper="#edf0f6", ink="#222b40",
    good="#13795b", warning="#c26a00", warning_wash="#fff5e5", bad="#c4314b",
    positive="#d9690a", negative="#2470b8",
    series=("#0072b2", "#d98200", "#009e73", "#c2589a", "#5f6f81", "#d1480f", "#7a5bc7", "#8a8a00",
            "#8c564b", "#3b9fd9", "#00868b", "#b3243f", "#5a9a1f"),
    diverging=("#17508f", "#6aaad2", "#f0f1f4", "#f0a05c", "#a63a06"),
)  # fmt: skip
DARK = Colours(
    window="#14171f", card="#1e222d", text="#e6e9f0", muted="#a0a9bb", faint="#687184", line="#2d3341",
    edge="#414a5d", accent="#86a2ff", on_accent="#10142a", wash="#2b3558", paper="#2b303e", ink="#e9edf7",
    good="#4fd1a1", warning="#ffb454", warning_wash="#382c18", bad="#ff8095",
    positive="#ffa850", negative="#62b4f5",
    series=("#5aaef0", "#f5ad3d", "#3fcfa0", "#ec8fc6", "#a5b4c6", "#ff8a5c", "#b39cf5", "#d9d65a",
            "#cf9f8f", "#9ad8ff", "#4fd0d6", "#ff7089", "#9bd45e"),
    diverging=("#8fd0ff", "#3577b5", "#2b303e", "#bd6425", "#ffc37d"),
)  # fmt: skip
