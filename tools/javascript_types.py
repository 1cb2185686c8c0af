"""Writes the JavaScript's types from the Python ones: python -m tools.javascript_types [--check]

Each `messages.py` becomes a `messages.d.ts` among its owner's static files. That has every
TypedDict, tagged dataclass and type alias which the module defines or imports.
"""

import json
import re
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import is_dataclass
from importlib import import_module
from pathlib import Path
from typing import Any, get_origin

from pydantic import ConfigDict, create_model
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from typing_extensions import is_typeddict

from sapper.catalog import GAMES
from sapper.core.codec import kind_of

ROOT = Path(__file__).parents[1]
TARGETS = {
    "sapper.rooms.messages": "server/static/lib/messages.d.ts",
    "sapper.server.bodies": "server/static/lib/bodies.d.ts",
    "sapper.minesweeper.race.messages": "minesweeper/web/static/race/messages.d.ts",
    "sapper.minesweeper.school.messages": "minesweeper/web/static/school/messages.d.ts",
    "sapper.minesweeper.school.mistake_messages": (
        "minesweeper/web/static/school/mistake_messages.d.ts"
    ),
    "sapper.minesweeper.school.drill_messages": "minesweeper/web/static/school/drill_messages.d.ts",
    "sapper.minesweeper.summary_messages": "minesweeper/web/static/summary_messages.d.ts",
    **{f"sapper.{game}.messages": f"{game}/web/static/messages.d.ts" for game in GAMES},
}
_CLUTTER = (
    r"export interface All {[^}]*}\n",
    r"( *\*\n)? *\* @(min|max)Items .*\n",  # A tuple's type already gives its length.
    r" */\*\*\n *\*/\n",
)


class _Schema(GenerateJsonSchema):
    """Pydantic's JSON Schema, in the dialect that json-schema-to-typescript reads."""

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False  # Each title would become a type of its own.

    def tuple_schema(self, schema: Any) -> JsonSchemaValue:
        made = super().tuple_schema(schema)
        if "prefixItems" in made:
            made["items"] = made.pop("prefixItems")
        return made

    def dataclass_schema(self, schema: Any) -> JsonSchemaValue:
        made = super().dataclass_schema(schema)
        with suppress(KeyError):  # It is not tagged.
            made["properties"] = {"kind": {"const": kind_of(schema["cls"])}, **made["properties"]}
            made["required"] = ["kind", *made.get("required", ())]
        return made


def declarations(module: str) -> str:
    fields: dict[str, Any] = {
        name: (value, ...)
        for name, value in vars(import_module(module)).items()
        if name[0].isupper() and (is_typeddict(value) or is_dataclass(value) or get_origin(value))
    }
    config = ConfigDict(use_attribute_docstrings=True)
    schema = create_model("All", __config__=config, **fields).model_json_schema(
        schema_generator=_Schema
    )
    for name, part in schema["properties"].items():
        if "$ref" not in part:
            part["title"] = name
    program = shutil.which("json2ts", path=ROOT / "node_modules/.bin") or sys.exit(
        "Run npm install."
    )
    banner = f"// Generated from {module} by `python -m tools.javascript_types`."
    options = ["--no-additionalProperties", "--style.printWidth=100", f"--bannerComment={banner}"]
    text = subprocess.check_output([program, *options], input=json.dumps(schema), encoding="utf-8")
    for pattern in _CLUTTER:
        text = re.sub(pattern, "", text)
    return re.sub(r"/\*\*\n *\* (.*)\n *\*/", r"/** \1 */", text)


def main() -> None:
    for module, name in TARGETS.items():
        file, text = ROOT / "src/sapper" / name, declarations(module)
        if "--check" not in sys.argv:
            file.write_text(text, "utf-8", newline="\n")
        elif not file.exists() or file.read_text("utf-8") != text:
            sys.exit(f"{name} is stale. Run: python -m tools.javascript_types")


if __name__ == "__main__":
    main()
