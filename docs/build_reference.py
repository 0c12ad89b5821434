"""Write reference.md, beside this script, from the docstrings of the public API."""

import ast
import functools
import inspect
import re
import textwrap
from pathlib import Path

import sociograph as sg

PAGE = Path(__file__).with_name("reference.md")
SECTIONS = {
    "Graphs, results and errors": sg.core,
    "Files": sg.io,
    "Centrality": sg.centrality,
    "Spreading activation": sg.activation,
    "Clustering": sg.clustering,
    "Communities": sg.community,
    "Pictures": sg.plot,
    "Other libraries": sg.interop,
    "Datasets": sg.datasets,
}
INTRODUCTION = """\
# API reference

Every public name, as in `import sociograph as sg`. The options that many functions share (`weighted`,
`direction`, `rng`, `workers`, `progress`) mean the same everywhere: see the [conventions](conventions.md).

This page is built from the docstrings. To change it, edit those and run `python docs/build_reference.py`."""
WIDTH = 100


def build():
    """The whole page."""
    contents, entries = ["| Topic | Names |", "|---|---|"], []
    for title, package in SECTIONS.items():
        prefix = "datasets." if package is sg.datasets else ""
        names = sorted(package.__all__, key=lambda name: (name[0].isupper(), name.endswith("Error"), name))
        links = ", ".join(f"[`{name}`](#{anchor(prefix + name)})" for name in names)
        contents.append(f"| [{title}](#{anchor(title)}) | {links} |")
        entries += [f"## {title}", *(entry(prefix + name, getattr(package, name)) for name in names)]
    return "\n\n".join([INTRODUCTION, "\n".join(contents), *entries]) + "\n"


def anchor(heading):
    """The address that a Markdown renderer gives a heading."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def entry(name, thing):
    """The section of one function or class."""
    parts = [f"### `{name}`"]
    if not inspect.isclass(thing):
        returns = ast.parse(inspect.getsource(thing)).body[0].returns
        call = f"sg.{name}{arguments(thing)} -> {ast.unparse(returns)}"
        parts.append(fenced(textwrap.fill(call, WIDTH, subsequent_indent=" " * 4, break_on_hyphens=False)))
    elif bases := [f"`{base.__name__}`" for base in thing.__bases__ if is_known(base)]:
        parts.append(f"A subclass of {' and '.join(bases)}.")
    parts.append(markdown(inspect.getdoc(thing)))
    if inspect.isclass(thing) and (listed := members(thing)):
        parts.append("\n".join(listed))
    return "\n\n".join(parts)


def is_known(base):
    """Whether a reader can look a base class up."""
    return base.__name__ in sg.__all__ or issubclass(base, Exception)


def arguments(function):
    """The parameters with their defaults. Types are left out: their printed form varies among versions."""
    declared = inspect.signature(function).parameters.values()
    return inspect.Signature(
        [each.replace(annotation=each.empty) for each in declared if each.name != "self"]
    )


def members(kind):
    """A list item for each public method and property that a class has from this package."""
    bases = [base for base in kind.__mro__ if base.__module__.startswith("sociograph")]
    items = []
    for name in dict.fromkeys(name for base in bases for name in vars(base) if not name.startswith("_")):
        member = getattr(kind, name)
        if callable(member) or isinstance(member, property | functools.cached_property):
            head = f"{name}{arguments(member)}" if callable(member) else name
            items.append(f"- `{head}`: {textwrap.indent(markdown(inspect.getdoc(member)), '  ').lstrip()}")
    return items


def markdown(docstring):
    """Examples and indented formulas become fenced blocks, and the rest stays prose."""
    blocks = []
    for paragraph in re.split(r"\n\s*\n", docstring):
        prose, prompt, example = paragraph.partition(">>> ")
        if prose.startswith("    "):
            blocks.append(fenced(textwrap.dedent(paragraph), "text"))
            continue
        if prose.strip():
            blocks.append(escaped(prose.rstrip()))
        if prompt:
            blocks.append(fenced(prompt + example))
    return "\n\n".join(blocks)


def escaped(prose):
    """Keep Markdown from reading a formula's stars, dollars and brackets as markup."""
    pieces = re.split(r"``(.+?)``", re.sub("::$", ":", prose), flags=re.S)
    return "".join(
        f"`{piece}`" if i % 2 else re.sub(r"[*$<\\]|(?<!\w)_|(?<=\])\(", r"\\\g<0>", piece)
        for i, piece in enumerate(pieces)
    )


def fenced(code, language="py"):
    """A block of code. The tests of the manual skip the language "py": these examples run as doctests."""
    return f"```{language}\n{code}\n```"


if __name__ == "__main__":
    PAGE.write_text(build(), encoding="utf-8", newline="\n")
