"""Scores published lists against later orders. docs/reproducing.md describes the files and the protocol."""

import argparse
import hashlib
import json
import sys
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path

from scoring import compute_mean, compute_ndcg, read_rankings, read_rows, write_rows

LIST_LENGTH = 8
HISTORY_SHARE = 0.8
MAX_ORDER_SIZE = 30
MIN_WARM_ORDER_COUNT = 5
BASELINES = ("co-purchase", "bestsellers")

LinkLists = dict[str, list[str]]


@dataclass
class Order:
    order_id: str
    time: str
    items: set[str] = field(default_factory=set)


def read_orders(directory: Path) -> list[Order]:
    """Reads orders.csv, or else sets.csv. Sorts by time, and then by the SHA-256 of the id."""
    has_orders = (directory / "orders.csv").exists()
    file_name, id_column = ("orders.csv", "order_id") if has_orders else ("sets.csv", "set_id")
    orders: dict[str, Order] = {}
    for row in read_rows(directory / file_name):
        order_id = row[id_column]
        if order_id not in orders:
            orders[order_id] = Order(order_id, row.get("time", ""))
        orders[order_id].items.add(row["item_id"])
    return sorted(orders.values(), key=lambda order: (order.time, hashlib.sha256(order.order_id.encode()).digest()))


class LinkBenchmark:
    """A data set whose orders are divided into the history and the test orders."""

    def __init__(self, directory: Path, history_length: int | None = None) -> None:
        """With `history_length`, only that many of the history's latest orders are kept."""
        self.directory = directory
        self.item_rows = read_rows(directory / "items.csv")
        self.categories = {row["id"]: row["category"] for row in self.item_rows}
        orders = read_orders(directory)
        test_start = int(HISTORY_SHARE * len(orders))
        self.history = orders[:test_start][-history_length:] if history_length else orders[:test_start]
        self.test_orders = orders[test_start:]
        self.order_counts = Counter(item for order in self.history for item in order.items)

    def is_cross_category(self, seed_item: str, item: str) -> bool:
        return self.categories[seed_item] != self.categories[item]

    def write_history(self, output_directory: Path) -> None:
        """Writes items.csv, with absolute image paths, and the history as orders.csv."""
        output_directory.mkdir(parents=True, exist_ok=True)
        item_rows = [
            row | {"image": str(self.directory.resolve() / row["image"])} if row.get("image") else row
            for row in self.item_rows
        ]
        with (output_directory / "items.csv").open("w", newline="", encoding="utf-8") as file:
            write_rows(file, item_rows[0], (row.values() for row in item_rows))
        lines = ((order.order_id, item, order.time) for order in self.history for item in sorted(order.items))
        with (output_directory / "orders.csv").open("w", newline="", encoding="utf-8") as file:
            write_rows(file, ("order_id", "item_id", "time"), lines)

    def make_baseline(self, baseline: str) -> LinkLists:
        """`bestsellers` ranks by order count. `co-purchase` ranks by shared orders first."""
        shared_counts: dict[str, Counter[str]] = defaultdict(Counter)
        if baseline == "co-purchase":
            for order in self.history:
                if len(order.items) <= MAX_ORDER_SIZE:
                    for seed_item in order.items:
                        shared_counts[seed_item].update(order.items)
        bestsellers = sorted(self.categories, key=lambda item: (-self.order_counts[item], item))
        sales_ranks = {item: rank for rank, item in enumerate(bestsellers)}
        lists = {}
        for seed_item in self.categories:
            counts = shared_counts[seed_item]
            partners = [
                item for *_, item in sorted((-count, sales_ranks[item], item) for item, count in counts.items())
            ]
            ranking = chain(partners, (item for item in bestsellers if item not in counts))
            lists[seed_item] = list(
                islice((item for item in ranking if self.is_cross_category(seed_item, item)), LIST_LENGTH)
            )
        return lists

    def classify_seed(self, seed_item: str) -> str:
        if self.order_counts[seed_item] >= MIN_WARM_ORDER_COUNT:
            return "warm"
        return "rare" if self.order_counts[seed_item] > 0 else "new"

    def score_lists(self, lists: LinkLists) -> dict[str, float | None]:
        ndcg_by_group: dict[str, list[float]] = {"new": [], "rare": [], "warm": []}
        for order in self.test_orders:
            if len(order.items) > MAX_ORDER_SIZE:
                continue
            for seed_item in sorted(order.items):
                if relevant_items := {item for item in order.items if self.is_cross_category(seed_item, item)}:
                    ndcg = compute_ndcg(lists.get(seed_item, []), relevant_items, LIST_LENGTH)
                    ndcg_by_group[self.classify_seed(seed_item)].append(ndcg)
        ndcg_values = list(chain.from_iterable(ndcg_by_group.values()))
        metrics = {
            "queries": len(ndcg_values),
            "ndcg@8": compute_mean(ndcg_values),
            "hr@8": compute_mean([ndcg > 0 for ndcg in ndcg_values]),
        }
        for group, values in ndcg_by_group.items():
            metrics[f"{group}_queries"] = len(values)
            metrics[f"{group}_ndcg@8"] = compute_mean(values)
        list_counts = Counter(chain.from_iterable(lists.values()))
        return metrics | {
            "coverage@8": round(len(list_counts) / len(self.categories), 4),
            "max_exposure": round(max(list_counts.values(), default=0) / len(self.categories), 4),
            "categories@8": compute_mean([len({self.categories[item] for item in items}) for items in lists.values()]),
        }


def read_links(path: Path) -> LinkLists:
    """Reads the output of `goeswith export --format csv`, and cuts each list to LIST_LENGTH."""
    return {key[0]: items[:LIST_LENGTH] for key, items in read_rankings(path, ["seed_id"], "complement_id").items()}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_set", type=Path, help="a directory with items.csv, and orders.csv or sets.csv")
    parser.add_argument("--history", type=int, metavar="N", help="keep only the latest N orders of the history")
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("--split", type=Path, metavar="DIRECTORY", help="write the catalog and the history")
    action.add_argument("--links", type=Path, metavar="FILE", help="score an exported CSV file")
    action.add_argument("--baseline", choices=BASELINES, help="score a baseline")
    arguments = parser.parse_args()
    try:
        benchmark = LinkBenchmark(arguments.data_set, arguments.history)
        if arguments.split:
            benchmark.write_history(arguments.split)
            return
        lists = read_links(arguments.links) if arguments.links else benchmark.make_baseline(arguments.baseline)
        print(json.dumps(benchmark.score_lists(lists)))
    except KeyError as error:
        sys.exit(f"Missing column or unknown item id: {error}")
    except (OSError, ValueError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
