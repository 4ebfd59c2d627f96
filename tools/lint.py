"""Runs clang-format and clang-tidy. A unit that has passed is skipped until something that it reads changes."""

import argparse
import hashlib
import os
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from lint_units import ROOT, Unit, includes_of, units_of

FORMAT = "clang-format-19"
TIDY = "clang-tidy-22"
PASSES = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "muster" / "lint"


def sources_in(folders: list[Path]) -> list[Path]:
    return sorted({file for folder in folders for file in folder.resolve().rglob("*") if file.suffix in (".h", ".cpp")})


def fingerprint(unit: Unit, tidy_version: bytes) -> str:
    """The same in any clone."""
    digest = hashlib.sha256(tidy_version + " ".join(unit.flags).replace(str(ROOT), "").encode())
    for file in [ROOT / ".clang-tidy", *sorted(Path(__file__).parent.glob("lint*.py")), *unit.inputs()]:
        digest.update(f"\0{file.relative_to(ROOT)}\0".encode() + file.read_bytes())
    digest.update(unit.text().encode())
    return digest.hexdigest()


def run_tidy(unit: Unit) -> subprocess.CompletedProcess[str]:
    with tempfile.TemporaryDirectory() as scratch:
        source = Path(scratch, "unit.cpp")
        source.write_text(f"// NOLINTBEGIN\n{unit.text()}// NOLINTEND\n")
        # What moc writes is not ours to lint, and empty files spare building it.
        for name in (name for file in unit.files for name in includes_of(file) if name.endswith(".moc")):
            Path(scratch, name).touch()
        reported = "|".join(re.escape(str(file.relative_to(ROOT))) for file in unit.reported())
        command = [TIDY, "--quiet", "--experimental-custom-checks", f"--config-file={ROOT / '.clang-tidy'}"]
        command += [f"--header-filter=/({reported})$", str(source), "--", f"-I{scratch}", f"-I{ROOT}", "-w", *unit.flags]
        return subprocess.run(command, capture_output=True, text=True, check=False)


def tidy(unit: Unit, tidy_version: bytes) -> bool:
    mark = PASSES / fingerprint(unit, tidy_version)
    if mark.exists():
        return True
    start = time.monotonic()
    result = run_tidy(unit)
    if result.returncode == 0:
        mark.touch()
        print(f"{unit.name}: clean, {time.monotonic() - start:.0f} s", flush=True)
    else:
        print(f"{unit.name}: FAILED\n{result.stdout}{result.stderr}", flush=True)
    return result.returncode == 0


def check(files: list[Path], build: Path) -> bool:
    formatted = subprocess.run([FORMAT, "--dry-run", "--Werror", *files], check=False).returncode == 0
    PASSES.mkdir(parents=True, exist_ok=True)
    version = subprocess.check_output([TIDY, "--version"])
    # The largest go first, so that no core ends up working alone.
    units = sorted(units_of(files, build), key=lambda unit: -len(unit.inputs()))
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        clean = list(pool.map(lambda unit: tidy(unit, version), units))
    print(f"{sum(clean)} of {len(units)} units are clean" + ("" if formatted else "; run ./dev format"))
    return formatted and all(clean)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["check", "format"])
    parser.add_argument("--build", type=Path, default=ROOT / "build/release", help="holds compile_commands.json")
    parser.add_argument("folders", type=Path, nargs="*")
    arguments = parser.parse_intermixed_args()
    for folder in arguments.folders:
        if not folder.resolve().is_relative_to(ROOT) or not sources_in([folder]):
            parser.error(f"{folder} is not a folder of the project's C++ sources")
    files = sources_in(arguments.folders or [ROOT])
    files = [file for file in files if file.relative_to(ROOT).parts[0] != "build"]
    if arguments.job == "format":
        return subprocess.run([FORMAT, "-i", *files], check=False).returncode
    return 0 if check(files, arguments.build) else 1


if __name__ == "__main__":
    sys.exit(main())
