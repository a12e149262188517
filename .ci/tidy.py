"""tidy.py BUILD SOURCE...: run clang-tidy on each source, in parallel.

A source is passed over if it passed before with the same settings and the same text, its headers
included. Those marks are kept in the user's cache folder.
"""
import hashlib
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

# Warnings are the compiler's business; Clang has some for the inside of GCC's own library.
TIDY = ["clang-tidy-19", "--quiet", "--extra-arg=-Wno-unknown-warning-option", "--extra-arg=-Wno-error"]
MARKS = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"), "fano-tidy")


def dependencies(build: str) -> dict[Path, list[Path]]:
    """For each source that was compiled: itself, and every header that it read."""
    listing = subprocess.check_output(["ninja", "-C", build, "-t", "deps"], text=True)
    entries = [[Path(build, line.strip()) for line in entry.splitlines()[1:]]
               for entry in listing.strip().split("\n\n")]
    return {files[0].resolve(): files for files in entries if files}


def passes(build: str, source: str, settings: bytes, files: list[Path]) -> bool:
    digest = hashlib.sha256(settings + source.encode())
    for file in files:
        digest.update(file.read_bytes())
    mark = MARKS / digest.hexdigest()
    if files and mark.exists():
        return True
    done = subprocess.run([*TIDY, "-p", build, source], capture_output=True, text=True)
    if done.returncode == 0:
        mark.touch()
    else:
        print(done.stdout + done.stderr, flush=True)
    return done.returncode == 0


def main() -> int:
    build, *sources = sys.argv[1:]
    MARKS.mkdir(parents=True, exist_ok=True)
    settings = subprocess.check_output([*TIDY, "--dump-config"]) + Path("cmake/targets.cmake").read_bytes()
    known = dependencies(build)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(
            lambda source: passes(build, source, settings, known.get(Path(source).resolve(), [])), sources))
    print(f"clang-tidy: {results.count(False)} of {len(results)} sources have findings")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
