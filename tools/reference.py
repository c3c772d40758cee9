"""Renders the plugins' own documentation as Markdown pages."""

from __future__ import annotations

import ast
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

Docs = dict[str, Any]
_LOOKUP = "_lookup"  # ends the name of a lookup's page, since a module may have the same name
_GROUPS = {"DOCUMENTATION": "Every module", "RESOURCE": "Every resource module", "INFO": "Every `_info` module"}


def pages(root: Path, modules: dict[str, str], notice: str) -> Iterator[tuple[str, str]]:
    head = f"<!-- {notice} -->\n"
    others = {
        path.stem + _LOOKUP * (kind == "lookup"): path.read_text()
        for kind in ("callback", "inventory", "lookup")
        for path in root.glob(f"plugins/{kind}/*.py")
    }
    plugins = {name: constants(source) for name, source in {**modules, **others}.items()}
    for name, texts in plugins.items():
        yield f"docs/reference/{name}.md", head + _page(name, texts)
    rows = "".join(
        f"| [{name}]({name}.md) | {yaml.safe_load(texts['DOCUMENTATION'])['short_description']} |\n"
        for name, texts in plugins.items()
    )
    fragments = {
        name: yaml.safe_load(text)
        for name, text in constants((root / "plugins/doc_fragments/_common.py").read_text()).items()
    }
    common = "".join(f"\n## {title}\n\n{_options(fragments[name]['options'])}" for name, title in _GROUPS.items())
    yield "docs/reference/README.md", f"{head}# Reference\n\n| Plugin | Purpose |\n|---|---|\n{rows}{common}"


def constants(source: str) -> dict[str, str]:
    """The documentation strings of a plugin, read without importing it."""
    return {
        node.targets[0].id: node.value.value
        for node in ast.walk(ast.parse(source))
        if isinstance(node, ast.Assign)
        and isinstance(node.targets[0], ast.Name)
        and isinstance(node.value, ast.Constant)
        and isinstance(node.value.value, str)
        and "\n" in node.value.value
    }


def _page(name: str, texts: dict[str, str]) -> str:
    docs = yaml.safe_load(texts["DOCUMENTATION"])
    paragraphs = [*docs["description"], *docs.get("notes", ()), *(docs.get("requirements", ()))]
    parts = [
        f"# converge.openstack.{name.removesuffix(_LOOKUP)}",
        f"{docs['short_description']}.",
        *map(_markdown, paragraphs),
        "## Options",
    ]
    if docs.get("options"):
        parts.append(_options(docs["options"]).rstrip())
    if "constructed" in docs.get("extends_documentation_fragment", ()):
        parts.append("It also takes Ansible's options for constructed inventories and for the inventory cache.")
    elif "extends_documentation_fragment" in docs:
        groups = [title for name, title in _GROUPS.items() if _extends(docs, name)]
        links = (f"[{title.lower()}](README.md#{title.lower().replace('`', '').replace(' ', '-')})" for title in groups)
        parts.append(f"It also takes the options of {' and of '.join(links)}.")
    if "EXAMPLES" in texts:
        parts += ["## Examples", f"```yaml\n{texts['EXAMPLES'].strip()}\n```"]
    if "RETURN" in texts:
        rows = "".join(
            f"| `{key}` | {entry['type']} | {_cell(entry['description'])} |\n"
            for key, entry in _flattened(yaml.safe_load(texts["RETURN"]), "contains")
        )
        parts += ["## Result", f"| Key | Type | Meaning |\n|---|---|---|\n{rows}".rstrip()]
    return "\n\n".join(parts) + "\n"


def _extends(docs: Docs, fragment: str) -> bool:
    suffix = "" if fragment == "DOCUMENTATION" else f".{fragment.lower()}"
    return f"converge.openstack._common{suffix}" in docs["extends_documentation_fragment"]


def _options(options: Docs) -> str:
    rows = []
    for name, option in _flattened(options, "suboptions"):
        if name.startswith("_"):
            continue
        facts = [
            "Required." if option.get("required") else "",
            f"One of {_codes(option['choices'])}." if "choices" in option else "",
            f"Default: `{str(option['default']).lower() if option['type'] == 'bool' else option['default']}`."
            if "default" in option
            else "",
            *(f"Variable: `{entry['name']}`." for entry in option.get("env", ())),
            *(f"In ansible.cfg: `[{entry['section']}] {entry['key']}`." for entry in option.get("ini", ())),
        ]
        aliases = f" ({_codes(option['aliases'])})" if "aliases" in option else ""
        meaning = " ".join(filter(None, [_cell(option["description"]), *facts]))
        rows.append(f"| `{name}`{aliases} | {option['type']} | {meaning} |\n")
    return "| Option (aliases) | Type | Meaning |\n|---|---|---|\n" + "".join(rows)


def _flattened(entries: Docs, nested: str, prefix: str = "") -> Iterator[tuple[str, Docs]]:
    for name, entry in entries.items():
        yield prefix + name, entry
        yield from _flattened(entry.get(nested, {}), nested, f"{prefix}{name}.")


def _codes(values: list[Any]) -> str:
    return ", ".join(f"`{value}`" for value in values)


def _cell(description: str | list[str]) -> str:
    return _markdown(description if isinstance(description, str) else " ".join(description)).replace("|", "\\|")


def _markdown(text: str) -> str:
    text = re.sub(r"\bM\(converge\.openstack\.(\w+)\)", r"[\1](\1.md)", text)
    text = re.sub(r"\bP\(converge\.openstack\.(\w+)#lookup\)", rf"[\1](\1{_LOOKUP}.md)", text)
    return re.sub(r"\b(?:C|E|M|O|V|RV)\(((?:\\\)|[^)])*)\)", lambda found: f"`{found[1]}`".replace(r"\)", ")"), text)
