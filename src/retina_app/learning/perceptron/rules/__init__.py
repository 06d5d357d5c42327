"""The learning rules, one in each file. A new rule is a new file and an entry in `RULES`."""

from .adaline import Adaline
from .back_propagation import BackPropagation
from .delta import DeltaRule
from .own import OwnRule
from .rule import Rule

RULES: list[type[Rule]] = [DeltaRule, BackPropagation, Adaline, OwnRule]  # the first is the default
