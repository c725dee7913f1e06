"""Made-up records of results.json, for the tests of the class page."""

from week2.classroom.page.rendering import Sheet

STARTER = "# Count\n" + "".join(f"given_{number} = {number}\n" for number in range(40)) + "pass\n"
FINISHED = STARTER.replace("pass\n", "# BEGIN SOLUTION count\nprint(1)\n# END SOLUTION\n")


def check(name, step=1, points=10, most=10):
    return {
        "name": name,
        "description": f"does {name}",
        "passed": True,
        "log": [],
        "cause": None,
        "step": f"{step}. Part",
        "points": points,
        "max_points": most,
    }


def failure(name, step=1, points=0, actual="0", context="input: 1", **cause):
    usual = {"id": "wrong_output", "rationale": "printed the wrong output", "help": None}
    return check(name, step, points) | {
        "passed": False,
        "log": [context, "expected:", "> 1", "actual:", f"> {actual}"],
        "cause": usual | {"actual": f"> {actual}", "summary": None, "line": None} | cause,
    }


def record(name, *results, script=None, **keys):
    """Return a student's record. Script is the text or the bytes that sheet files as its code."""
    return {
        "student": name,
        "id": "",
        "status": "graded",
        "note": "",
        "feedback": f"feedback/{name}.txt",
        "score": sum(result["points"] for result in results),
        "max_score": sum(result["max_points"] for result in results),
        "results": list(results),
        "path": None,
        "late": False,
        "renamed": False,
        "code": None if script is None else f"code/{name}/count.py",
        "script": script.encode() if isinstance(script, str) else script,
    } | keys


def sheet(*students, name="count"):
    code = {student["code"]: student["script"] for student in students if student["code"]}
    return Sheet(name, "count.py", STARTER, FINISHED, students, code)
