"""Teaches papermill the parameters of a TypeScript notebook, and tells the kernel where it lies."""

import json
import os
import re
from unittest.mock import patch

from papermill.engines import NBClientEngine, papermill_engines
from papermill.exceptions import PapermillException
from papermill.iorw import papermill_io
from papermill.models import Parameter
from papermill.translators import Translator, papermill_translators

__all__ = ["NotebookNamingEngine", "TypeScriptTranslator"]

LARGEST_EXACT_INTEGER = 2**53 - 1
NAME = r"(?:[^\W\d]|\$)[\w$]*"
STRING = r"""'(?:\\.|[^'\\\n])*'|"(?:\\.|[^"\\\n])*"|`(?:\\.|[^`\\])*`"""
DECLARATION = re.compile(
    rf"""^(?:export\s+)?(?:const|let|var)\s+(?P<name>{NAME})
    \s*(?::\s*(?P<type>[^=;\n]+?))?\s*
    (?:=\s*(?P<default>(?:{STRING}|[^'"`\n])*?))?
    [ \t]*;?[ \t]*(?://[ \t]*(?P<help>.*?))?\r?$""",
    re.MULTILINE | re.VERBOSE,
)


class TypeScriptTranslator(Translator):
    @classmethod
    def translate_escaped_str(cls, value):
        # Python's own escapes, such as \U0001f600, mean something else in JavaScript.
        return json.dumps(str(value))

    @classmethod
    def translate_none(cls, value):
        return "null"

    @classmethod
    def translate_int(cls, value):
        # A number would round a long identifier without a word.
        return f"{value}n" if abs(value) > LARGEST_EXACT_INTEGER else str(value)

    @classmethod
    def translate_float(cls, value):
        return json.dumps(value)

    @classmethod
    def translate_list(cls, value):
        return "[" + ", ".join(map(cls.translate, value)) + "]"

    @classmethod
    def translate_dict(cls, value):
        pairs = (f"{cls.translate_str(key)}: {cls.translate(item)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"

    @classmethod
    def comment(cls, text):
        return f"// {text}"

    @classmethod
    def assign(cls, name, value):
        if not re.fullmatch(NAME, name):
            raise PapermillException(
                f"The parameter {name!r} is not a TypeScript variable name. "
                "Use letters, digits and underscores."
            )
        # A cell may declare a name again, so this also replaces a default that is a const.
        return f"let {name} = {value};"

    @classmethod
    def inspect(cls, parameters_cell):
        return [
            Parameter(
                name=found["name"],
                inferred_type_name=found["type"] or "None",
                default=found["default"] or "undefined",
                help=found["help"] or "",
            )
            for found in DECLARATION.finditer(parameters_cell["source"])
        ]


class NotebookNamingEngine(NBClientEngine):
    """Sets JPY_SESSION_NAME, as JupyterLab and nbconvert do, so that the kernel finds its pins."""

    @classmethod
    def execute_managed_notebook(cls, nb_man, kernel_name, **kwargs):
        # With --cwd, only the file handler still knows where a relative path starts.
        files = papermill_io.get_handler("local")
        start = files.cwd(None)
        files.cwd(start)
        given = kwargs.get("input_path")
        path = os.path.join(start or os.getcwd(), given) if isinstance(given, str) else ""
        name = os.path.abspath(path) if os.path.isfile(path) else ""
        with patch.dict(os.environ, JPY_SESSION_NAME=name):
            return super().execute_managed_notebook(nb_man, kernel_name, **kwargs)


for engine_name in (None, "nbclient"):
    papermill_engines.register(engine_name, NotebookNamingEngine)
papermill_translators.register("askbook", TypeScriptTranslator)
papermill_translators.register("typescript", TypeScriptTranslator)
