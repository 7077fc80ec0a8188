"""Run the benchmarks named (or all of them), each in a fresh process, and print Markdown."""

import importlib
import subprocess
import sys
from pathlib import Path

from tests.benchmarks.processor import turn_off_avx512

turn_off_avx512()

from tests.benchmarks.harness import start_program  # noqa: E402 (it loads NumPy)

topics = sys.argv[1:] or sorted(
    path.stem.removeprefix("bench_") for path in Path(__file__).parent.glob("bench_*.py")
)
if len(topics) > 1:
    runs = [subprocess.run([sys.executable, "-m", __package__, topic]) for topic in topics]
    sys.exit(any(run.returncode for run in runs))

if topics == ["program"]:
    start_program()  # before the libraries load, as in the app
print(f"\n### {topics[0].capitalize()}\n\n| What | Measured | Target | |\n|---|--:|--:|---|")
for row in importlib.import_module(f"{__package__}.bench_{topics[0]}").measure():
    print(row, flush=True)
