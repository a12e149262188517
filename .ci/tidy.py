"""tidy.py BUILD SOURCE...: run clang-tidy on the sources, in parallel.

Most of its time goes to the standard headers, so it takes them in the units that the build compiles.
What has passed before, with the same settings and the same text in every file, is passed over; those
marks are kept in the user's cache folder.
"""
import hashlib
import json
import os
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

TIDY = ["clang-tidy-19", "--quiet", "--config-file", str(Path(".clang-tidy").resolve())]
MARKS = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "fano-tidy")


def flags_by_unit(build: str) -> dict[Path, list[str]]:
    """Warnings are the compiler's business, and its precompiled headers are not Clang's."""
    flags = {}
    for entry in json.loads(Path(build, "compile_commands.json").read_text()):
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
        flags[Path(entry["file"])] = [
            word for word in words if word.startswith(("-I", "-D", "-U", "-isystem", "-std", "-fopenmp"))]
    return flags


def files_by_unit(build: str) -> dict[Path, list[Path]]:
    listing = subprocess.check_output(["ninja", "-C", build, "-t", "deps"], text=True)
    entries = [[Path(build, line.strip()).resolve() for line in entry.splitlines()[1:] if ".gch" not in line]
               for entry in listing.strip().split("\n\n")]
    return {files[0]: files for files in entries if files}


def main() -> int:
    build, *names = sys.argv[1:]
    MARKS.mkdir(parents=True, exist_ok=True)
    settings = subprocess.check_output([*TIDY, "--dump-config"])
    flags, files = flags_by_unit(build), files_by_unit(build)
    sources = {Path(name).resolve() for name in names}
    units = [unit for unit in flags if sources & set(files.get(unit, []))]
    # The rest belong to other configurations, and the tests see every header.
    others = sources.difference(*(files[unit] for unit in units))
    test_flags = flags[Path("tests/core/core_test.cpp").resolve()]

    def passes(unit: Path) -> bool:
        digest = hashlib.sha256(settings)
        for file in files.get(unit, []):
            digest.update(file.read_bytes().replace(bytes(Path.cwd()), b""))
        mark = MARKS / digest.hexdigest()
        if unit in units and mark.exists():
            return True
        done = subprocess.run([*TIDY, unit, "--", "-w", *flags.get(unit, test_flags)], capture_output=True, text=True)
        if done.returncode != 0:
            print(done.stdout + done.stderr, end="", flush=True)
        elif unit in units:
            mark.touch()
        return done.returncode == 0

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(passes, [*units, *others]))
    print(f"clang-tidy: {len(sources)} sources in {len(results)} units; {results.count(False)} have findings")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
