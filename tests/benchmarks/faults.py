"""Kills the window or its worker at random times, and checks the workspace afterwards. Requires pgrep."""

import contextlib
import os
import random
import shutil
import signal
import sqlite3
import subprocess
import time
import zipfile
from collections import Counter
from pathlib import Path

from harness import BIN_DIRECTORY, Harness, run_sections

ACTIONS = ("import", "embed", "train", "review", "export")
TRAINING_ARGUMENTS = ("--model=alcir", "--set=backbone=colour", "--set=epochs=5", "--name=again")


def query_column(workspace: Path, query: str) -> list[object]:
    with contextlib.closing(sqlite3.connect(workspace / "goeswith.sqlite")) as connection:
        return [row[0] for row in connection.execute(query)]


def read_content(file: Path) -> object:
    if file.suffix != ".xlsx":
        return file.read_bytes()
    with zipfile.ZipFile(file) as workbook:
        return [workbook.read(name) for name in workbook.namelist()]


class FaultTrial:
    """A workspace that is restored from a template before each kill."""

    def __init__(self, harness: Harness) -> None:
        self.harness, self.directory = harness, harness.work_directory / "kills"
        self.template, self.workspace, self.export_directory = (
            self.directory / name for name in ("base", "workspace", "files")
        )
        self.table_directory, sample = self.directory / "tables", self.directory / "sample"
        shutil.rmtree(self.directory, ignore_errors=True)
        harness.run_command("sample", sample)
        harness.run_command(
            "import", self.template, "--items", sample / "sample/items.csv", sample / "sample/orders.csv"
        )
        harness.run_command("train", self.template, "--model=content-knn", "--set=backbone=colour", "--name=first")
        self.item_ids = query_column(self.template, "SELECT id FROM items")
        self.table_directory.mkdir()
        (self.table_directory / "items.csv").write_text(
            "id,category\n" + "".join(f"n{index},C{index % 9}\n" for index in range(30_000))
        )
        pairs = self.table_directory / "pairs.csv"
        links = (
            f"{seed_id},{complement_id}\n"
            for seed_id, complement_id in zip(self.item_ids[1:], self.item_ids[2:], strict=False)
        )
        pairs.write_text("seed_id,complement_id\n" + "".join(links))
        harness.run_command("decide", self.template, "approve", "--pairs", pairs)
        self.expected_exports: dict[str, object] = {}
        self.resumed_count = 0

    def find_worker_pids(self) -> list[int]:
        result = subprocess.run(["pgrep", "-f", f"goeswith worker {self.workspace}"], capture_output=True)
        return list(map(int, result.stdout.split()))

    def start_window(self, action: str) -> subprocess.Popen[str]:
        for directory in (self.workspace, self.export_directory):
            shutil.rmtree(directory, ignore_errors=True)
        shutil.copytree(
            self.template, self.workspace, ignore=shutil.ignore_patterns("cache" if action == "embed" else "")
        )
        command = [
            BIN_DIRECTORY / "goeswith_probe",
            "busy",
            self.workspace,
            action,
            self.table_directory if action == "import" else self.export_directory,
        ]
        window = subprocess.Popen(
            list(map(str, command)),
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            env=self.harness.environment,
        )
        assert window.stdout and window.stdout.readline() == "started\n"
        return window

    def verify_outcome(self, action: str, output_lines: list[str]) -> object:
        """Checks the workspace, resumes `action`, and returns a value that must equal that of an uninterrupted run."""
        workspace = self.workspace
        assert query_column(workspace, "PRAGMA integrity_check") == ["ok"]
        assert query_column(
            workspace, "SELECT count(*) FROM rules WHERE action = (SELECT action FROM rules ORDER BY sequence)"
        ) == [len(self.item_ids) - 2]
        if action == "import":
            counts = query_column(workspace, "SELECT count(*) FROM items UNION ALL SELECT count(*) FROM pairs")
            assert counts in ([len(self.item_ids), 0], [len(self.item_ids) + 30_000, len(self.item_ids) - 2]), counts
        elif action == "embed":
            return self.harness.run_command(
                "recommend", workspace, "--run=first", "--item", self.item_ids[0], "--similar", "-k2000"
            )
        elif action == "train":
            if not query_column(workspace, "SELECT 1 FROM runs WHERE name = 'again'"):
                self.resumed_count += any(workspace.glob("cache/checkpoints/*/*/*/held-out"))
                self.harness.run_command("train", workspace, *TRAINING_ARGUMENTS)
            (checksum,) = query_column(workspace, "SELECT checksum FROM runs WHERE name = 'again'")
            return (workspace / f"models/{checksum}.safetensors").read_bytes()
        elif action == "review":
            stored_targets = query_column(
                workspace, f"SELECT target FROM rules WHERE source = '{min(map(str, self.item_ids))}'"
            )
            assert set(output_lines) - {"true"} <= set(stored_targets)
            # The first edit is the import.
            extra_rule_count = query_column(
                workspace, "SELECT (SELECT count(*) FROM rules) - count(*) FROM edits WHERE id > 1"
            )
            assert extra_rule_count == [len(self.item_ids) - 3]
        else:
            for file in (*self.export_directory.glob("*.csv"), *self.export_directory.glob("*.xlsx")):
                suffix = file.name.lstrip("0123456789")
                assert read_content(file) == self.expected_exports.setdefault(suffix, read_content(file)), file
                needs_restore = file.stem.isdigit() and file.suffix == ".csv"
                assert not needs_restore or file.with_suffix(".restore.csv").exists(), file
        return None


def run_kill_trials(harness: Harness) -> None:
    """GOESWITH_KILLS overrides the number of kills. A kill after the action has finished is not counted."""
    harness.environment["GOESWITH_CHECKPOINT_SECONDS"] = "0"
    trial, generator, kill_counts = FaultTrial(harness), random.Random(1), Counter[str]()
    for action in ACTIONS:
        window, start_time = trial.start_window(action), time.perf_counter()
        output_lines = window.communicate()[0].split()
        duration, expected, target_count = (
            time.perf_counter() - start_time,
            trial.verify_outcome(action, output_lines),
            kill_counts.total(),
        )
        target_count += int(os.environ.get("GOESWITH_KILLS", "200")) // len(ACTIONS)
        while kill_counts.total() < target_count:
            window, delay = trial.start_window(action), generator.uniform(0, duration)
            time.sleep(delay)
            duration = duration if window.poll() is None else delay
            output_lines, workers = [], trial.find_worker_pids() if generator.random() < 0.5 else []
            with contextlib.suppress(ProcessLookupError):
                os.kill(workers[0] if workers else window.pid, signal.SIGKILL)
                output_lines = window.communicate()[0].split()
                assert not workers or window.returncode == 0
                kill_counts[f"{action}, {'worker' if workers else 'window'}"] += (
                    bool(workers) or "true" not in output_lines
                )
            window.wait()
            deadline = time.perf_counter() + 2
            while trial.find_worker_pids():
                assert time.perf_counter() < deadline, "A worker is still running 2 s after the kill."
            assert trial.verify_outcome(action, output_lines) == expected, action
    print(f"{kill_counts.total()} kills survived: {dict(kill_counts)}.")
    print(f"{trial.resumed_count} trainings resumed from a checkpoint.")


if __name__ == "__main__":
    run_sections(kills=run_kill_trials)
