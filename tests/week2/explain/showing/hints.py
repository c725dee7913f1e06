"""Write the hint for a failure with no known cause: what is wrong, and the lines that made it."""

from ...engine.judging.trial import subject_of
from ...engine.process.tracer import spell
from ...model import Case
from ..evidence.watched_run import Evidence
from .choosing import telling_lines
from .differences import difference
from .shrinking import inputs_of

MOST_LINES = 4


def write_hint(evidence: Evidence, shown: Case, advice: str) -> str:
    """Return the hint, a sentence to a line. Shown is the case that the failure shows."""
    miss = evidence.miss
    is_smaller = inputs_of(evidence.case) != inputs_of(shown)
    opening = [advice, tell_smaller(evidence, shown) if is_smaller else ""]
    if evidence.has_result and (differs := difference(miss.wanted, miss.got)):
        subject = f"`{evidence.parameter}`" if evidence.parameter else "The result"
        opening.append(f"{'The output' if miss.place else subject} {differs}.")
    lines = telling_lines(evidence)
    return "\n".join([*filter(None, opening)][: MOST_LINES - len(lines)] + lines)


def tell_smaller(evidence: Evidence, larger: Case) -> str:
    case, miss = evidence.case, evidence.miss
    inputs = list(map(spell, inputs_of(case)))
    shown = f"`{subject_of(case)}({', '.join(inputs)})`"
    if not case.calls:
        shown = " with ".join(inputs if case.args == larger.args else [*case.args, *inputs])
    if not evidence.has_result:
        return f"A smaller input fails too: {shown}."
    verb = f"leaves `{evidence.parameter}` as" if evidence.parameter else "gives"
    got, wanted = spell(miss.got), spell(miss.wanted)
    return f"A smaller input fails too: {shown} {verb} {got} instead of {wanted}."
