"""CSV handling and ranking metrics for the two scorers. They share no code with the application."""

import csv
import math
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from typing import TextIO


def read_rows(path: Path) -> list[dict[str, str]]:
    with path.open(newline="", encoding="utf-8-sig") as file:
        return list(csv.DictReader(file))


def write_rows(file: TextIO, header: Iterable[str], rows: Iterable[Iterable[object]]) -> None:
    writer = csv.writer(file, lineterminator="\n")
    writer.writerow(header)
    writer.writerows(rows)


def read_rankings(path: Path, key_columns: Sequence[str], item_column: str) -> dict[tuple[str, ...], list[str]]:
    """Groups the rows by `key_columns`, and returns each group's `item_column` in the order of the column `rank`."""
    rankings = defaultdict(list)
    for row in sorted(read_rows(path), key=lambda row: int(row["rank"])):
        rankings[tuple(row[column] for column in key_columns)].append(row[item_column])
    for key, items in rankings.items():
        if len(set(items)) < len(items):
            raise ValueError(f"{path}: the list of {', '.join(key)} contains an item more than once.")
    return dict(rankings)


def compute_ndcg(ranking: Sequence[str], relevant_items: Collection[str], cutoff: int) -> float:
    """NDCG at `cutoff` with binary relevance. `relevant_items` must not be empty."""
    discounts = [1 / math.log2(index + 2) for index in range(cutoff)]
    gain = sum(discount for discount, item in zip(discounts, ranking, strict=False) if item in relevant_items)
    return gain / sum(discounts[: len(relevant_items)])


def compute_mean(values: Collection[float]) -> float | None:
    """Rounded to four decimals; None if `values` is empty."""
    return round(sum(values) / len(values), 4) if values else None
