"""Groups sources into the translation units that clang-tidy reads.

Most of clang-tidy's time goes on parsing library headers, so many folders are read as one unit.
"""

import json
import re
import shlex
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# A file belongs to the first unit that lists a folder above it. Names in anonymous namespaces must be unique in a unit.
UNITS = {
    "Windows": ["core/platform/windows"],
    "core": ["core"],
    "editor": ["editor_ui", "app", "tests/editor_ui", "tests/benchmarks/editor"],
    # These make up fragments whose names the product uses too.
    "ECS tests": ["tests/core/ecs"],
    "core tests": ["tests/core"],
    "benchmarks": ["tests/benchmarks", "tests/scenes", "tests/fuzz"],
    # Its copy of muster.h defines all that the present one does.
    "version 1": ["tests/compatibility/v1"],
    "other tests": ["."],
}
EXTRA_FLAGS = {"Windows": ["--target=x86_64-w64-mingw32", "-DNOMINMAX"]}


@dataclass(frozen=True)
class Unit:
    name: str
    files: tuple[Path, ...]
    flags: tuple[str, ...]

    def text(self) -> str:
        """Each file may be a program, so each gets its own name for `main`."""
        return "".join(
            f'#define main main{number}\n#include "{file.relative_to(ROOT)}"\n#undef main\n'
            for number, file in enumerate(self.files)
        )

    def inputs(self) -> list[Path]:
        """Every file of the project that the unit reads."""
        found: set[Path] = set()
        waiting = list(self.files)
        while waiting:
            file = waiting.pop()
            if file not in found:
                found.add(file)
                waiting += [ROOT / name for name in includes_of(file) if (ROOT / name).is_file()]
        return sorted(found)

    def reported(self) -> list[Path]:
        """Its own files, and the headers that cannot be read alone."""
        return [file for file in self.inputs() if file in self.files or is_per_target(file)]


@cache
def includes_of(file: Path) -> list[str]:
    return re.findall(r'^\s*#\s*include ["<](.+?)[">]', file.read_text(), re.MULTILINE)


@cache
def is_per_target(file: Path) -> bool:
    """Whether it is a header that Highway includes again for each instruction set."""
    return file.suffix == ".h" and "#pragma once" not in file.read_text()


def parsing_flags(command: str) -> list[str]:
    """The flags that decide what a file means, without GCC's warnings and precompiled headers."""
    words = shlex.split(command.replace("-isystem ", "-isystem"))
    return [word for word in words if word.startswith(("-I", "-isystem", "-D", "-std=")) and word != "-DNDEBUG"]


def flags_by_folder(build: Path) -> dict[Path, list[str]]:
    flags: dict[Path, list[str]] = defaultdict(list)
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        sources = map(Path, includes_of(file)) if file.parent.name == "Unity" else [file]
        for folder in {source.parent for source in sources}:
            flags[folder] += [flag for flag in parsing_flags(entry["command"]) if "_autogen" not in flag]
    return flags


def unit_name_of(file: Path) -> str:
    if "hwy/foreach_target.h" in includes_of(file):
        return str(file.relative_to(ROOT))
    return next(name for name, folders in UNITS.items() if any(file.is_relative_to(ROOT / each) for each in folders))


def units_of(files: list[Path], build: Path) -> list[Unit]:
    flags = flags_by_folder(build)

    def flags_of(file: Path) -> list[str]:
        """A folder of headers alone has no compile command, so it takes the nearest one above."""
        every_flag = (flag for folder_flags in flags.values() for flag in folder_flags)
        return next((flags[folder] for folder in file.parents if folder in flags), None) or list(every_flag)

    groups: dict[str, list[Path]] = defaultdict(list)
    for file in files:
        if not is_per_target(file):
            groups[unit_name_of(file)].append(file)
    return [
        Unit(
            name=name,
            files=tuple(members),
            flags=(
                *dict.fromkeys(flag for file in members for flag in flags_of(file)),
                *EXTRA_FLAGS.get(name, ["-DHWY_COMPILE_ONLY_SCALAR"]),
            ),
        )
        for name, members in groups.items()
    ]
