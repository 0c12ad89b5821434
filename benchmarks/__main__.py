"""The one command. Each module in ``suites`` has a function ``cases()``."""

import argparse
import importlib
import json
import pkgutil
import re
from pathlib import Path

from . import suites
from .harness import run_cases


def main() -> None:
    names = [module.name for module in pkgutil.iter_modules(suites.__path__)]
    parser = argparse.ArgumentParser("python -m benchmarks", description="Run sociograph beside its peers.")
    parser.add_argument("suites", nargs="*", help=f"some of {', '.join(names)} (default: all)")
    parser.add_argument("--only", default="", help='a regular expression that "job input" must match')
    parser.add_argument("--skip", action="append", default=[], help="a library to leave out; may repeat")
    parser.add_argument("--timeout", type=float, default=120, help="seconds for one library on one case")
    parser.add_argument("--json", type=Path, help="also write the rows to this file")
    options = parser.parse_args()
    if unknown := set(options.suites) - set(names):
        parser.error(f"there is no suite {unknown.pop()!r}")
    rows = []
    for name in options.suites or names:
        print(f"\n## {name}\n")
        cases = importlib.import_module(f"{suites.__name__}.{name}").cases()
        chosen = (case for case in cases if re.search(options.only, f"{case.job} {case.input}"))
        rows += run_cases(chosen, options.timeout, options.skip)
    if options.json:
        options.json.write_text(json.dumps(rows, indent=1))


if __name__ == "__main__":
    main()
