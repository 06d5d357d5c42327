import ast
import re
import subprocess
import sys
import tomllib
from collections import defaultdict
from graphlib import TopologicalSorter
from importlib.util import resolve_name

from helpers import ROOT

SOURCE = ROOT / "src"
LAYERS = [
    "cli",
    "gui",
    "library",
    "labs",
    "project",
    "sources",
    "formats",
    "analysis",
    "learning",
]
WINDOW_TIERS = [
    "app",
    "window",
    "menus",
    "frame",
    "welcome",
    "export files",
    "editor perceptron noise kohonen labs own_rule",
    "controls",
    "views",
    "state",
    "jobs look",
]


def imports():
    for path in SOURCE.glob("retina_app/**/*.py"):
        parts = path.relative_to(SOURCE).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                yield parts, resolve_name("." * node.level + (node.module or ""), ".".join(parts[:-1])).split(".")
            elif isinstance(node, ast.Import):
                yield from ((parts, alias.name.split(".")) for alias in node.names)


def test_only_the_gui_imports_qt():
    assert {module[1] for module, target in imports() if target[0] in ("PySide6", "pyqtgraph", "shiboken6")} == {"gui"}


def test_imports_point_down():
    def depth(name):
        return LAYERS.index(name[1]) if name[1:] and name[1] in LAYERS else len(LAYERS)

    inner = [(module, target) for module, target in imports() if target[0] == "retina_app" and module[1][:2] != "__"]
    assert [(module, target) for module, target in inner if depth(target) < depth(module)] == []


def test_imports_point_down_inside_the_window_too():
    def tier(name):
        return next((depth for depth, names in enumerate(WINDOW_TIERS) if name in names.split()), None)

    inner = [(module, target) for module, target in imports() if module[1] == "gui" and target[1:2] == ["gui"]]
    across = {(module[2], target[2]) for module, target in inner if target[2:] and module[2] != target[2]}
    assert [(ours, theirs) for ours, theirs in across if tier(ours) >= tier(theirs)] == []


def test_the_windows_state_holds_no_widget():
    assert [module for module, target in imports() if module[2:3] == ("state",) and "QtWidgets" in target] == []


def test_every_package_is_shipped():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["tool"]["setuptools"]["packages"]
    found = {".".join(path.parent.relative_to(SOURCE).parts) for path in SOURCE.rglob("__init__.py")}
    assert set(listed) == found | {"retina_app.patterns", "retina_app.resources"}


def test_help_needs_no_numpy_and_the_window_no_numba():
    script = (
        "import sys, retina_app.cli.main; print('numpy' in sys.modules)\n"
        "from PySide6.QtWidgets import QApplication; app = QApplication([])\n"
        "from retina_app.gui.window import MainWindow, Worker\n"
        "window = MainWindow(); window.show(); window.grab(); print('numba' in sys.modules); Worker.stop_all()"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).split() == ["False", "False"]


def test_no_modules_import_each_other():
    """Imports inside functions and those made only for type checking count too."""
    needs = defaultdict(set)
    for path in SOURCE.glob("retina_app/**/[!_]*.py"):
        parts = path.relative_to(SOURCE).with_suffix("").parts
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.ImportFrom):
                target = resolve_name("." * node.level + (node.module or ""), ".".join(parts[:-1]))
                needs[".".join(parts)] |= {target, *(f"{target}.{alias.name}" for alias in node.names)}
    order = list(TopologicalSorter(needs).static_order())  # raises CycleError, which names the modules
    assert order.index("retina_app.alphabet") < order.index("retina_app.gui.window")


def files_matching(pattern):
    return [path for path in SOURCE.glob("retina_app/**/*.py") if re.search(pattern, path.read_text("utf-8"))]


def test_only_learning_asks_whether_inputs_are_direct():
    assert {path.relative_to(SOURCE).parts[1] for path in files_matching(r"\.are_direct\b")} == {"learning"}


def test_nothing_compares_a_data_kind_with_a_constant():
    assert files_matching(r"data_kind (is|is not|==|!=) [A-Z]") == []
