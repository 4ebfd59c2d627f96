"""Groups sources into the translation units that clang-tidy reads.

Nearly all of clang-tidy's time goes on library headers, so a folder's files are read as one unit.
"""

import json
import re
import shlex
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# Its many small folders make one unit, since each would spend longer on Qt Test's headers than on its own files.
CORE_TESTS = ROOT / "tests/core"
# These make up fragments whose names the product uses too.
ECS_TESTS = CORE_TESTS / "ecs"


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


def units_of(files: list[Path], build: Path) -> list[Unit]:
    flags = flags_by_folder(build)
    every_flag = [flag for folder_flags in flags.values() for flag in folder_flags]

    def folder_of(file: Path) -> Path:
        """A folder of headers alone has no compile command, so it joins the nearest one above that has."""
        if file.is_relative_to(CORE_TESTS) and not file.is_relative_to(ECS_TESTS):
            return CORE_TESTS
        return next((folder for folder in file.parents if folder in flags), file.parent)

    groups: dict[Path, list[Path]] = defaultdict(list)
    for file in files:
        if not is_per_target(file):
            groups[file if "hwy/foreach_target.h" in includes_of(file) else folder_of(file)].append(file)
    return [
        Unit(
            name=str(key.relative_to(ROOT)),
            files=tuple(members),
            flags=(*dict.fromkeys(flags.get(folder_of(members[0]), every_flag)), "-DHWY_COMPILE_ONLY_SCALAR"),
        )
        for key, members in groups.items()
    ]
