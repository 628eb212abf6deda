"""Prints, NUL-separated, the translation units that compile the given C++ files, or all tracked ones.

Usage: list_translation_units.py COMPILE_COMMANDS [FILE...]
Exits with an error if no target compiles one of the files, since clang-tidy would skip it.
"""

import json
import re
import subprocess
import sys
from pathlib import Path


def main() -> None:
    units: dict[Path, Path] = {}
    for command in json.loads(Path(sys.argv[1]).read_text()):
        unit = Path(command["file"])
        units[unit.resolve()] = unit
        if unit.parent.name == "Unity":
            for source in re.findall(r'#include "(.+)"', unit.read_text()):
                units[Path(source).resolve()] = unit
    names = sys.argv[2:] or subprocess.check_output(["git", "ls-files", "*.cpp"], text=True).splitlines()
    if missing_names := [name for name in names if Path(name).resolve() not in units]:
        sys.exit(f"No CMake target compiles {', '.join(missing_names)}.")
    for unit in sorted({units[Path(name).resolve()] for name in names}):
        print(unit, end="\0")


if __name__ == "__main__":
    main()
