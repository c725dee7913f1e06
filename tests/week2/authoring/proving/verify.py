"""Prove an assignment, and list the mutants that its checks miss."""

import textwrap
from collections.abc import Callable, Iterator

from ...catalog import Assignment
from ...engine.shared.text import brief, echo
from ..answers import renew
from . import proofs
from .bench import Bench
from .examples import examples_hold, has_examples
from .mutants import find_survivors, make_mutants

Proof = Callable[[Bench], Iterator[str]]


def verify_assignment(assignment: Assignment, timeout: float) -> bool:
    """Print each proof and the advice, and return whether all proofs hold."""
    bench = Bench(assignment, timeout)
    if not prove("the finished script passes every case", proofs.finished_script_passes, bench):
        echo(f"\n{assignment.name} is not ready. The other proofs wait for this one.")
        return False

    kept = keep_answers(assignment)
    held = [prove(claim, proof, bench) for claim, proof in further_proofs(assignment).items()]
    if assignment.mistakes:
        echo(f"\n{kept}")
    advise(bench)
    if all(held):
        echo(f"\n{assignment.name} is ready: all {len(held) + 1} proofs hold.")
    else:
        echo(f"\n{assignment.name} is not ready: {held.count(False)} of its proofs failed.")
    return all(held)


def keep_answers(assignment: Assignment) -> str:
    """Give the proofs answers that were just worked out, and say what became of the kept ones."""
    subject, name = "The known mistakes' answers", assignment.answers_path.name
    try:
        renewed = renew(assignment)
    except OSError as error:
        return f"{subject} could not be saved in {name} ({error.strerror})."
    return f"{subject} are now saved in {name}." if renewed else f"{subject} in {name} are fresh."


def further_proofs(assignment: Assignment) -> dict[str, Proof]:
    """Return the proofs that take a finished script that passes, by what they claim."""
    claims: dict[str, Proof] = {}
    if assignment.has("private"):
        claims["it passes the private cases of three seeds"] = proofs.private_cases_pass
    claims |= {
        "the starter runs and earns 0": proofs.starter_earns_nothing,
        "the README's points match": proofs.readme_has_the_points,
        "no solution line is in the handout": proofs.handout_hides_the_solution,
        "the handout's own checks work": proofs.handout_checks_work,
        "no constant program earns over 10% of the points": proofs.constants_earn_little,
    }
    if has_examples(assignment):
        claims["the finished script gives the README's examples"] = examples_hold
    if assignment.mistakes:
        claims["each known mistake fails, and is told its message"] = proofs.mistakes_are_told
    return claims


def prove(claim: str, proof: Proof, bench: Bench) -> bool:
    objections = list(proof(bench))
    echo(f":( {claim}" if objections else f":) {claim}")
    for objection in objections:
        echo(textwrap.indent(objection, "    "))
    return not objections


def advise(bench: Bench) -> None:
    mutants = make_mutants(bench.assignment.source, bench.students_lines)
    survivors = find_survivors(bench, mutants)
    echo(f"\nThe checks catch {len(mutants) - len(survivors)} of {len(mutants)} mutants.")
    if survivors:
        echo("Advice: where one of the others is a wrong program, add a case that it fails.")
    for mutant in survivors:
        echo(f"    {bench.problem.script}, line {mutant.line}: {brief(mutant.before)}")
        echo(f"        changed to: {brief(mutant.after)}")
