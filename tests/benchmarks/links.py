"""Accuracy of published lists and their baselines, scored by score_links.py."""

import json
import shutil

from harness import Harness, run_sections
from score_links import BASELINES, LinkBenchmark, read_links

# A data set, and the number of orders to keep of its history (None: all).
CASES = (
    ("retail-orders", None),
    ("retail-orders", 500),
    ("mango", None),
    ("mango", 500),
    ("ikea", None),
    ("groceries", None),
    ("bundles-electronics", None),
    ("bundles-clothing", None),
)


def score_data_sets(harness: Harness) -> None:
    """Skips the data sets that the data directory lacks."""
    for name, history_length in CASES:
        if not (harness.data_directory / name).is_dir():
            print(f"{name}: not in {harness.data_directory}")
            continue
        benchmark = LinkBenchmark(harness.data_directory / name, history_length)
        directory = harness.work_directory / f"links-{name}-{len(benchmark.history)}"
        workspace, link_file = directory / "workspace", directory / "links.csv"
        shutil.rmtree(directory, ignore_errors=True)
        benchmark.write_history(directory)
        harness.run_command(
            "import", workspace, "--items", directory / "items.csv", "--interactions", directory / "orders.csv"
        )
        print(f"{name}, {len(benchmark.history)} orders")
        harness.run_command("embed", workspace)
        harness.measure_command("train", "train", workspace, "--refit")
        harness.measure_command("export", "export", workspace, "--format=csv", "--unreviewed", "--out", link_file)
        print("goeswith", json.dumps(benchmark.score_lists(read_links(link_file))))
        for baseline in BASELINES:
            print(baseline, json.dumps(benchmark.score_lists(benchmark.make_baseline(baseline))), flush=True)


if __name__ == "__main__":
    run_sections(lists=score_data_sets)
