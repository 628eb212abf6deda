"""Scores category lists on a data set's test items. docs/reproducing.md describes the files and the protocol."""

import argparse
import json
import sys
from collections import Counter, defaultdict
from itertools import chain, permutations
from pathlib import Path
from typing import TextIO

from scoring import compute_mean, compute_ndcg, read_rankings, read_rows, write_rows

LIST_LENGTH = 10
MIN_CATEGORY_SIZE = 5

# The key is a query: the seed item and the target category.
Rankings = dict[tuple[str, ...], list[str]]


def read_pairs(directory: Path) -> set[tuple[str, ...]]:
    """Reads the directed pairs of pairs.csv, or else every ordered pair of each set in sets.csv."""
    if (directory / "pairs.csv").exists():
        return {(row["seed_id"], row["complement_id"]) for row in read_rows(directory / "pairs.csv")}
    sets = defaultdict(set)
    for row in read_rows(directory / "sets.csv"):
        sets[row["set_id"]].add(row["item_id"])
    return {pair for items in sets.values() for pair in permutations(items, 2)}


class CategoryBenchmark:
    """The test queries of a data set, with their relevant items."""

    def __init__(self, directory: Path) -> None:
        categories = {row["id"]: row["category"] for row in read_rows(directory / "items.csv") if row["category"]}
        sizes = Counter(categories.values())
        self.categories = {item: name for item, name in categories.items() if sizes[name] >= MIN_CATEGORY_SIZE}
        splits = {row["item_id"]: row["part"] for row in read_rows(directory / "split.csv")}
        self.relevant_items: dict[tuple[str, ...], set[str]] = defaultdict(set)
        self.popularity: Counter[str] = Counter()
        for seed_item, item in read_pairs(directory):
            seed_category, category = self.categories.get(seed_item), self.categories.get(item)
            if seed_category is None or category is None or seed_category == category:
                continue
            if splits[seed_item] == "test":
                self.relevant_items[seed_item, category].add(item)
            elif splits[seed_item] == splits[item] == "train":
                self.popularity[item] += 1

    def write_queries(self, file: TextIO) -> None:
        write_rows(file, ("seed_id", "category"), sorted(self.relevant_items))

    def rank_by_popularity(self) -> Rankings:
        """Ranks each category's items by the number of training items that they complement."""
        items_by_category = defaultdict(list)
        for item in sorted(self.categories, key=lambda item: (-self.popularity[item], item)):
            items_by_category[self.categories[item]].append(item)
        return {query: items_by_category[query[1]] for query in self.relevant_items}

    def score_rankings(self, rankings: Rankings) -> dict[str, float | None]:
        """A query that `rankings` lacks scores 0."""
        top_items = {query: rankings.get(query, [])[:LIST_LENGTH] for query in self.relevant_items}
        results = [(top_items[query], relevant) for query, relevant in self.relevant_items.items()]
        metrics: dict[str, float | None] = {"queries": len(results)}
        for cutoff in (1, 5, 10):
            metrics[f"hr@{cutoff}"] = compute_mean([not relevant.isdisjoint(top[:cutoff]) for top, relevant in results])
        metrics["ndcg@10"] = compute_mean([compute_ndcg(top, relevant, LIST_LENGTH) for top, relevant in results])
        metrics["coverage@10"] = round(len(set(chain.from_iterable(top_items.values()))) / len(self.categories), 4)
        return metrics


def read_recommendations(path: Path) -> Rankings:
    """Reads the output of `goeswith recommend --queries`."""
    return read_rankings(path, ["seed_id", "category"], "item_id")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data_set", type=Path, help="a directory with items.csv, split.csv, and pairs.csv or sets.csv")
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("--queries", action="store_true", help="print the test queries as CSV")
    action.add_argument("--rankings", type=Path, metavar="FILE", help="score the output of `recommend --queries`")
    action.add_argument("--popularity", action="store_true", help="score the popularity baseline")
    arguments = parser.parse_args()
    try:
        benchmark = CategoryBenchmark(arguments.data_set)
        if arguments.queries:
            benchmark.write_queries(sys.stdout)
            return
        rankings = read_recommendations(arguments.rankings) if arguments.rankings else benchmark.rank_by_popularity()
        print(json.dumps(benchmark.score_rankings(rankings)))
    except KeyError as error:
        sys.exit(f"Missing column, or an item id that split.csv lacks: {error}")
    except (OSError, ValueError) as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
