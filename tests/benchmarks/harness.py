"""Shared by the benchmark scripts: running the built programs, timing, and selecting sections."""

import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

BIN_DIRECTORY = Path(__file__).parents[2] / "build" / "bin"


class Harness:
    """Runs the built programs. Workspaces and generated files go to `work_directory`."""

    def __init__(self, data_directory: Path, work_directory: Path) -> None:
        self.data_directory = data_directory
        self.work_directory = work_directory
        self.environment = {**os.environ, "QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(work_directory)}

    def run_command(self, *arguments: object, program: str = "goeswith") -> str:
        """Returns stdout. Exits with the program's stderr if its exit status is not 0."""
        command = [str(BIN_DIRECTORY / program), *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, text=True, env=self.environment)
        if result.returncode != 0:
            sys.exit(result.stderr)
        return result.stdout

    def run_json_command(self, *arguments: object) -> dict[str, Any]:
        return json.loads(self.run_command(*arguments, "--json"))

    def measure_command(self, label: str, *arguments: object) -> None:
        """Prints elapsed time and peak memory.

        It uses GNU time, because a direct child would inherit the peak memory of this process.
        """
        command = ["/usr/bin/time", "--format=%e %M", str(BIN_DIRECTORY / "goeswith"), *map(str, arguments)]
        result = subprocess.run(command, capture_output=True, text=True, check=True)
        seconds, kilobytes = result.stderr.split()[-2:]
        output = result.stdout or result.stderr
        print(f"{label}: {seconds} s, {int(kilobytes) / 1024:.0f} MB. {output[:300].splitlines()[0]}", flush=True)

    def run_probe(self, *arguments: object) -> Any:  # noqa: ANN401
        return json.loads(self.run_command(*arguments, program="goeswith_probe"))

    def import_data_set(self, directory: Path) -> Path:
        """Imports the tables in `directory` into a workspace of the same name, and returns its path."""
        workspace = self.work_directory / "workspaces" / directory.name
        tables = [name for name in ("items", "sets", "pairs", "split") if (directory / f"{name}.csv").exists()]
        self.run_command("import", workspace, *(f"--{name}={directory / name}.csv" for name in tables))
        return workspace

    def ensure_run(self, workspace: Path, model: str, random_seed: int = 1) -> dict[str, Any]:
        """Returns the run of `model` with default settings. Trains it if the workspace has none."""
        name = model if random_seed == 1 else f"{model}, seed {random_seed}"
        runs = {run["name"]: run for run in self.run_json_command("models", workspace)["runs"]}
        if name in runs:
            return runs[name]
        return self.run_json_command("train", workspace, "--model", model, "--seed", random_seed, "--name", name)


def measure_seconds(operation: Callable[[], object]) -> float:
    start = time.perf_counter()
    operation()
    return time.perf_counter() - start


def print_speedup(label: str, seconds: list[float], peer_name: str, peer_seconds: list[float]) -> None:
    """Prints the median times, and the median and range of the ratios `peer_seconds[i] / seconds[i]`."""
    ratios = sorted(peer_time / own_time for own_time, peer_time in zip(seconds, peer_seconds, strict=True))
    print(
        f"{label}: GoesWith {statistics.median(seconds):.3f} s, {peer_name} {statistics.median(peer_seconds):.3f} s, "
        f"{statistics.median(ratios):.2f}x ({ratios[0]:.2f} to {ratios[-1]:.2f})",
        flush=True,
    )


def compare_speed(
    label: str,
    operation: Callable[[], object],
    peer_name: str,
    peer_operation: Callable[[], object],
    repeat_count: int = 5,
) -> None:
    """Alternates between the two operations, so that changes in machine load affect both."""
    seconds, peer_seconds = [], []
    for _ in range(repeat_count):
        seconds.append(measure_seconds(operation))
        peer_seconds.append(measure_seconds(peer_operation))
    print_speedup(label, seconds, peer_name, peer_seconds)


def run_sections(**sections: Callable[[Harness], None]) -> None:
    """Runs the sections that the command line names after the data directory, or all if it names none.

    GOESWITH_BENCH may name a work directory that keeps workspaces, features and runs between calls.
    """
    data_directory, *selected_names = sys.argv[1:]
    if unknown_names := set(selected_names) - set(sections):
        sys.exit(f"Unknown sections: {', '.join(sorted(unknown_names))}. The sections are {', '.join(sections)}.")
    with tempfile.TemporaryDirectory() as temporary_directory:
        harness = Harness(Path(data_directory).resolve(), Path(os.environ.get("GOESWITH_BENCH", temporary_directory)))
        harness.work_directory.mkdir(parents=True, exist_ok=True)
        for name, section in sections.items():
            if not selected_names or name in selected_names:
                print(f"\n# {name}", flush=True)
                section(harness)
