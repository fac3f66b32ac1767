"""Runs clang-tidy on every C and C++ file. Usage: tidy.py [part of a target's name]

Reading Qt's and Boost's headers is most of the cost, so the sources of a target are checked as one
unit, even where the build makes several. They are joined as text and not by #include, because the
static analyzer and several checks look only at the main file.
"""

import bisect
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, as_completed
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build" / "lint"
CACHE = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "daybook" / "tidy"
CLANG = "clang-16"
TIDY = "clang-tidy-16"

# readability-duplicate-include forgets the includes that it has seen whenever a macro changes.
SEPARATOR = "#undef DAYBOOK_NEXT_SOURCE\n"
EXTRA_FLAGS = [
    # The build is g++'s, whose -Wconversion leaves signs alone in C++.
    "-Wno-sign-conversion",
    "-Wno-unknown-warning-option",
    # One source's private names are in scope in the next. The build has this warning.
    "-Wno-shadow",
    # The deep mode spends most of its time inside the libraries' templates.
    *("-Xclang", "-analyzer-config", "-Xclang", "mode=shallow"),
]


@dataclass
class Unit:
    """Sources that are compiled alike, and the file that joins them."""

    name: str
    sources: list[Path]
    flags: list[str]
    first_lines: list[int] = field(default_factory=list)

    @property
    def path(self) -> Path:
        return BUILD / "units" / (self.name + self.sources[0].suffix)

    def write(self) -> None:
        text = ""
        for source in self.sources:
            self.first_lines.append(text.count("\n") + 1)
            text += source.read_text("utf-8") + "\n" + SEPARATOR
        self.path.parent.mkdir(exist_ok=True)
        self.path.write_text(text, "utf-8")

    def with_source_places(self, report: str) -> str:
        def place(found: re.Match[str]) -> str:
            line = int(found[1])
            index = bisect.bisect_right(self.first_lines, line) - 1
            return f"{self.sources[index]}:{line - self.first_lines[index] + 1}"

        report = re.sub(re.escape(str(self.path)) + r":(\d+)", place, report)
        return report.replace(f"{ROOT}/", "")


def run(*command: str | Path) -> str:
    """Gives the command's output, and ends the program if it fails."""
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(done.stdout + done.stderr)
    return done.stdout


def source_folders() -> list[Path]:
    return sorted(
        path for path in ROOT.iterdir()
        if path.is_dir() and path.name != "build" and not path.name.startswith("."))


def project_files(pattern: str) -> list[Path]:
    below = (path for folder in source_folders() for path in folder.rglob(pattern))
    return sorted([*ROOT.glob(pattern), *below])


def generate() -> None:
    """Makes what the sources include, such as moc's output, without compiling any of them."""
    run("cmake", "--preset", "lint", "-DCMAKE_AUTOGEN_ORIGIN_DEPENDS=OFF")
    targets = run("ninja", "-C", BUILD, "-t", "targets", "all")
    included = r"^[^/:][^:]*(?:\.moc|/mocs_compilation\.cpp)(?=:)"
    run("ninja", "-C", BUILD, *re.findall(included, targets, re.M))


def read_units() -> list[Unit]:
    units: dict[str, Unit] = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text("utf-8")):
        file = Path(entry["file"])
        words = shlex.split(entry["command"])
        output = words.index("-o")
        name = re.findall(r"CMakeFiles/([^/]+)\.dir/", words[output + 1])[0]
        if file.parent.name == "Unity":
            included = re.findall(r'#include "(.+)"', file.read_text("utf-8"))
            sources = [Path(source).resolve() for source in included]
        else:
            sources = [file.resolve()]
            name += "." + file.stem
        sources = [source for source in sources if not source.is_relative_to(BUILD)]
        if sources:
            units.setdefault(name, Unit(name, [], words[1:output] + EXTRA_FLAGS)).sources += sources
    for unit in units.values():
        # The joined file is elsewhere, so it must be told where its sources' neighbours are.
        unit.flags += sorted({f"-iquote{source.parent}" for source in unit.sources})
    return list(units.values())


def fingerprint(unit: Unit, settings: str) -> str:
    """Covers all that clang-tidy reads, comments included, but not where the project lies."""
    command = [CLANG, "-E", "-frewrite-includes", "-w", *unit.flags, str(unit.path)]
    text = subprocess.run(command, capture_output=True).stdout
    everything = "\0".join([settings, *command]).encode() + text + unit.path.read_bytes()
    return hashlib.sha256(everything.replace(bytes(ROOT), b"")).hexdigest()


def check(unit: Unit, settings: str) -> tuple[bool, str]:
    """Says whether the unit is clean, and what to print."""
    started = time.monotonic()
    unit.write()
    known_clean = CACHE / fingerprint(unit, settings)
    if known_clean.exists():
        return True, f"{unit.name}: unchanged"

    ours = "|".join(re.escape(f"{folder}/") for folder in source_folders())
    done = subprocess.run(
        [TIDY, "--quiet", f"--header-filter=^({ours})", unit.path, "--", *unit.flags],
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    if done.returncode != 0:
        report = unit.with_source_places(done.stdout)
        if "redefinition of" in report:
            report += "A target's sources are checked as one, so private names must differ too.\n"
        return False, f"{unit.name}: FAILED\n{report}"
    CACHE.mkdir(parents=True, exist_ok=True)
    known_clean.touch()
    return True, f"{unit.name}: clean ({time.monotonic() - started:.0f} s)"


def main(name_part: str = "") -> int:
    generate()
    units = read_units()

    covered = {source for unit in units for source in unit.sources}
    strays = [path for path in project_files("*.c") + project_files("*.cpp") if path not in covered]
    for stray in strays:
        print(f"{stray.relative_to(ROOT)}: no target compiles it, so it cannot be checked")

    chosen = [unit for unit in units if name_part in unit.name]
    if not chosen:
        sys.exit(f"No target has '{name_part}' in its name: " + ", ".join(u.name for u in units))
    # The largest go first, so that no core is left alone with one at the end.
    chosen.sort(key=lambda unit: -sum(source.stat().st_size for source in unit.sources))

    version = re.findall(r"version \S+", run(TIDY, "--version"))
    rules = [path.read_text("utf-8") for path in [Path(__file__), *project_files(".clang-tidy")]]
    settings = "\0".join(version + rules)
    all_clean = not strays
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        results = as_completed([pool.submit(check, unit, settings) for unit in chosen])
        for count, result in enumerate(results, 1):
            clean, report = result.result()
            all_clean &= clean
            print(f"[{count}/{len(chosen)}] {report}", flush=True)
    return 0 if all_clean else 1


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
