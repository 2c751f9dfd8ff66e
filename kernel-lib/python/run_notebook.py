"""Runs a notebook through papermill for `askbook run`. The job is JSON in ASKBOOK_JOB."""

import json
import os
import re
import sys
from functools import partial
from pathlib import Path

import papermill
from papermill.iorw import papermill_io

FAULT = 1
WRONG_USAGE = 2
CELL_FAILED = 3
TEXT_DEFAULT = re.compile(r"""['"`]""")


class UsageError(Exception):
    pass


def typed(name, text, declared):
    """Follows the parameter's default, so that a version such as 1.10 stays text."""
    default, kind = declared["default"], declared["inferred_type_name"]
    if TEXT_DEFAULT.match(default) or re.match(r"string\b(?!\[)", kind):
        return text
    if default in ("true", "false") or kind == "boolean":
        if text.lower() not in ("true", "false"):
            raise UsageError(f"The parameter {name} takes true or false, not {text!r}.")
        return text.lower() == "true"
    is_number = re.match(r"-?\.?\d", default) or kind == "number"
    try:
        value = json.loads(text)
    except ValueError:
        value = text
    if is_number and type(value) not in (int, float):
        raise UsageError(f"The parameter {name} takes a number, not {text!r}.")
    if default.startswith(("[", "{")) and not isinstance(value, (list, dict)):
        raise UsageError(f"The parameter {name} takes a list or an object in JSON, not {text!r}.")
    is_exact = is_number or isinstance(value, (list, dict)) or json.dumps(value) == text
    return value if is_exact else text


def literal_path(path):
    """papermill fills in a path's braces."""
    return path.replace("{", "{{").replace("}", "}}")


def parameters_of(job):
    declared = papermill.inspect_notebook(literal_path(job["input"]))
    for name, _ in job["parameters"]:
        # papermill only warns, and the run would answer for the default.
        if name not in declared:
            known = ", ".join(declared) or "none"
            raise UsageError(f"The notebook has no parameter {name}. Its parameters: {known}.")
    return {name: typed(name, text, declared[name]) for name, text in job["parameters"]}


def write_whole(text, path, hidden):
    """papermill saves in place after each cell: a kill or a full disk would leave half a file."""
    for secret, shown in hidden:
        # A value is escaped once in the metadata, and twice in the cell that sets it.
        for escape in (in_json, lambda value: in_json(json.dumps(value)[1:-1])):
            text = text.replace(escape(secret), escape(shown))
    target = Path(path).resolve()
    draft = target.with_name(f".{target.name}.draft")
    try:
        draft.touch(target.stat().st_mode if target.exists() else 0o666)
        draft.write_text(text, encoding="utf-8")
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def in_json(value):
    return json.dumps(value, ensure_ascii=False)[1:-1]


def tell(cause):
    """Marked, because a thread of Jupyter's may print after it."""
    print("askbook:", *str(cause).splitlines(), flush=True)


def run(job):
    papermill_io.get_handler("local").write = partial(write_whole, hidden=job["hidden"])
    try:
        papermill.execute_notebook(
            literal_path(job["input"]),
            literal_path(job["output"]),
            parameters=parameters_of(job) if job["parameters"] else {},
            cwd=os.path.dirname(job["input"]),
            progress_bar=False,
        )
    except UsageError as error:
        tell(error)
        return WRONG_USAGE
    except papermill.PapermillExecutionError:
        # The executed notebook says which cell failed, and why.
        return CELL_FAILED
    except Exception as error:
        tell(f"{type(error).__name__}: {error}")
        return FAULT
    return 0


if __name__ == "__main__":
    sys.exit(run(json.loads(os.environ.pop("ASKBOOK_JOB"))))
