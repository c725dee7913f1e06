"""Put a hint together: the causes, the smallest input that fails, and what was done with it."""

from collections.abc import Sequence

from ...engine.judging.judge import Miss
from ...engine.judging.trial import subject_of
from ...engine.process.tracer import spell
from ...model import Case
from ..evidence.watched_run import Cause, Evidence
from .differences import difference
from .shrinking import inputs_of
from .values import tell_values

MOST_LINES = 8

# The causes that say how the result differs, and those to which the run's values add nothing
SAY_THE_DIFFERENCE = {"wrong_type", "no_return", "miscount"}
NEED_NO_VALUES = {
    "misspelt_name",
    "not_imported",
    "c_word",
    "out_of_scope",
    "unknown_method",
    "miscount",
}


def write_hint(
    evidence: Evidence, causes: Sequence[Cause], asides: Sequence[Cause], smallest: str
) -> str:
    """Return the hint, a sentence to a line. Smallest tells the input, if it was cut down."""
    ids = {cause.id for cause in causes}
    lines = [cause.hint for cause in causes]
    ending = [f"Also: {aside.hint}" for aside in asides]
    if smallest:  # Quantities are known only for the public case, so that is the one followed
        (ending if evidence.case.quantities else lines).append(smallest)
    if not ids & SAY_THE_DIFFERENCE:
        lines += tell_difference(evidence.miss)
    if not ids & NEED_NO_VALUES:
        lines += tell_values(evidence, max(2, MOST_LINES - len(lines) - len(ending)))
    return "\n".join(lines + ending)


def has_result(miss: Miss) -> bool:
    """Return whether miss is a wrong value or line that can be shown as plain text."""
    is_colored = any(mark in repr(miss.wanted) for mark in ("</", "\\x1b"))
    return miss.wanted is not None and not is_colored and not miss.slip


def tell_difference(miss: Miss) -> list[str]:
    differs = difference(miss.wanted, miss.got) if has_result(miss) else ""
    return [f"The {'output' if miss.place else 'result'} {differs}."] if differs else []


def tell_smallest(case: Case, miss: Miss, public: Case) -> str:
    shown = f"`{subject_of(case)}({', '.join(map(spell, inputs_of(case)))})`"
    if not case.calls:
        pairs = zip(inputs_of(case), inputs_of(public), strict=True)
        shown = " with ".join(spell(new) for new, old in pairs if new != old)
    gives = f": it gives {spell(miss.got)}, not {spell(miss.wanted)}" if has_result(miss) else ""
    return f"The smallest input that fails is {shown}{gives}."
