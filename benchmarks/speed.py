"""`hermit induce` beside the scikit-learn baseline, as whole processes, on SemEval-2010's 65 trained words."""

import compileall
import os
import shutil
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).parent.parent
SHARED = ROOT.parent / "shared"
ROUNDS = 3


def measure(*command: object, environment: dict[str, str] | None = None) -> tuple[float, float]:
    """A Python process's seconds and peak megabytes."""
    started = time.perf_counter()
    arguments = [sys.executable, *map(str, command)]
    process = subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, env=environment)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"Failed: {' '.join(arguments)}")
    return time.perf_counter() - started, usage.ru_maxrss / 1024


def main() -> None:
    compileall.compile_dir(ROOT / "hermit_core", quiet=1)
    data = SHARED / "data" / "semeval-2010"
    with tempfile.TemporaryDirectory() as scratch:
        training, test, out = Path(scratch, "training"), Path(scratch, "test"), Path(scratch, "out.key")
        with tarfile.open(data / "training_data.tar.xz") as archive:
            archive.extractall(training, filter="data")
        test.mkdir()
        for path in training.rglob("*.xml"):
            shutil.copy(next((data / "test_data").rglob(path.name)), test)
        command = ["-m", "hermit_core", "induce", test, "--train", training, "--preset", "hermit", "--out", out]
        fresh = os.environ | {"HERMIT_CACHE_DIR": f"{scratch}/cache"}
        first, _ = measure(*command, environment=fresh)

        print("| Window | Baseline | Hermit | Ratio | Hermit's memory |\n| --- | --- | --- | --- | --- |")
        for window in (1, 10):
            rounds = [
                (
                    measure(SHARED / "tools" / "baseline.py", training, test, window, out)[0],
                    *measure(*command, "--window", window, environment=fresh),
                )
                for _ in range(ROUNDS)
            ]
            baseline, hermit, memory = map(statistics.median, zip(*rounds, strict=True))
            print(f"| ±{window} | {baseline:.2f} s | {hermit:.2f} s | {baseline / hermit:.1f}× | {memory:.0f} MB |")
        print(f"\nThe first run after installing, which compiles the kernels: {first:.1f} s.")


if __name__ == "__main__":
    main()
