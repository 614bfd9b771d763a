"""Runs the benchmarks, prints each figure beside its target, and fails if one is missed."""

import argparse
import importlib
import sys
import time
from pathlib import Path

from tools.bench import CannotRun


def benchmarks() -> list[str]:
    return [
        file.stem for file in sorted(Path(__file__).parent.glob("[a-z]*.py")) if "\ndef run(" in file.read_text("utf-8")
    ]


def measure(name: str, quick: bool) -> bool:
    module = importlib.import_module(f"tools.bench.{name}")
    print(f"\n{name}: {(module.__doc__ or '').splitlines()[0]}", flush=True)
    began, all_hold = time.monotonic(), True
    try:
        for figure in module.run(quick):
            verdict = f"  [{figure.target}: {'ok' if figure.holds else 'MISSED'}]" if figure.target else ""
            print(f"  {figure.name:<44} {figure.value}{verdict}", flush=True)
            all_hold &= figure.holds
    except CannotRun as reason:
        print(f"  Not run: {reason}")
        return False
    print(f"  ({time.monotonic() - began:.0f} s)")
    return all_hold


def main() -> None:
    known = benchmarks()
    parser = argparse.ArgumentParser(prog="python -m tools.bench", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"any of {', '.join(known)} (default: all)")
    parser.add_argument("--quick", action="store_true", help="a small size, which only shows that each one works")
    options = parser.parse_args()
    if unknown := set(options.names) - set(known):
        parser.error(f"no benchmark is named {', '.join(sorted(unknown))}; there are {', '.join(known)}")
    missed = [name for name in options.names or known if not measure(name, options.quick)]
    if missed and not options.quick:
        sys.exit(f"\nShort of the target: {', '.join(missed)}")


if __name__ == "__main__":
    main()
