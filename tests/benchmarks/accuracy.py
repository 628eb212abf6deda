"""Accuracy of category lists, scored by score_categories.py."""

import io
import math
import shutil
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import pandas as pd
from harness import Harness, run_sections
from score_categories import CategoryBenchmark, read_recommendations
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer

MODELS = ("alcir-plus", "alcir", "popularity")


def recommend_test_queries(
    harness: Harness, directory: Path, workspace: Path, run_name: str, list_length: int = 10
) -> str:
    query_file = harness.work_directory / f"{directory.name}-queries.csv"
    if not query_file.exists():
        with query_file.open("w", encoding="utf-8") as file:
            CategoryBenchmark(directory).write_queries(file)
    return harness.run_command("recommend", workspace, "--run", run_name, "--queries", query_file, "-k", list_length)


def score_model(harness: Harness, name: str, model: str, random_seeds: Sequence[int]) -> None:
    directory, ranking_file = harness.data_directory / name, harness.work_directory / f"{name}-ranked.csv"
    workspace = harness.import_data_set(directory)
    benchmark = CategoryBenchmark(directory)
    results = []
    for random_seed in random_seeds:
        run = harness.ensure_run(workspace, model, random_seed)
        ranking_file.write_text(recommend_test_queries(harness, directory, workspace, run["name"]))
        expected = benchmark.score_rankings(read_recommendations(ranking_file))
        actual = harness.run_json_command("evaluate", workspace, "--run", run["name"])
        assert all(abs(actual[key] - value) < 1e-4 for key, value in expected.items()), (actual, expected)
        results.append({**actual, **expected, "seconds": run["seconds"]})
    if model == "popularity":
        assert benchmark.score_rankings(benchmark.rank_by_popularity()) == expected
    table = pd.DataFrame(results)
    print(name, model, table["ndcg@10"].tolist(), table.mean().round(4).to_dict(), flush=True)


def score_image_catalogs(harness: Harness) -> None:
    for name in ("ikea", "mango"):
        for model in MODELS:
            score_model(harness, name, model, (1,) if model == "popularity" else (1, 2, 3))


def compare_backbones(harness: Harness) -> None:
    for name in ("ikea", "mango"):
        workspace = harness.import_data_set(harness.data_directory / name)
        for backbone in ("dinov2-small", "resnet-50"):
            runs = [
                harness.run_json_command("train", workspace, f"--set=backbone={backbone}", "--seed", random_seed)
                for random_seed in (1, 2, 3)
            ]
            scores = [harness.run_json_command("evaluate", workspace, "--run", run["name"])["ndcg@10"] for run in runs]
            print(name, backbone, np.round(scores, 4), f"mean {np.mean(scores):.4f}", flush=True)


def score_text_catalogs(harness: Harness) -> None:
    for name in ("amazon-clothing", "amazon-beauty", "amazon-toys"):
        score_model(harness, name, "alcir-plus", (1, 2, 3))
        score_model(harness, name, "popularity", (1,))


def import_mango_variant(harness: Harness, name: str, sets: pd.DataFrame) -> Path:
    """Imports Mango's items with `sets` as the labels, and copies the cached image features."""
    source, directory = harness.data_directory / "mango", harness.work_directory / name
    directory.mkdir(exist_ok=True)
    items = pd.read_csv(source / "items.csv", dtype=str)
    items.assign(image=[source / image for image in items.image]).to_csv(directory / "items.csv", index=False)
    sets.to_csv(directory / "sets.csv", index=False)
    shutil.copy(source / "split.csv", directory)
    source_workspace, workspace = harness.import_data_set(source), harness.import_data_set(directory)
    harness.run_command("embed", source_workspace)
    shutil.copytree(source_workspace / "cache", workspace / "cache", dirs_exist_ok=True)
    return workspace


def check_label_leakage(harness: Harness) -> None:
    directory = harness.data_directory / "mango"
    sets = pd.read_csv(directory / "sets.csv", dtype=str)
    test_items = pd.read_csv(directory / "split.csv", dtype=str).query("part == 'test'").item_id
    workspaces = (
        harness.import_data_set(directory),
        import_mango_variant(harness, "mango-blind", sets[~sets.item_id.isin(test_items)]),
    )
    for model in ("alcir-plus", "alcir"):
        full_output, masked_output = (
            recommend_test_queries(harness, directory, workspace, harness.ensure_run(workspace, model)["name"])
            for workspace in workspaces
        )
        assert full_output == masked_output
        print(f"mango, {model}: {len(full_output.splitlines()) - 1} ranks and scores are the same without test labels")


def score_same_year(harness: Harness) -> None:
    """Restricts candidates and complements to the seed item's year, so that a model cannot match on the backdrop."""
    directory = harness.data_directory / "mango"
    workspace, sets = harness.import_data_set(directory), pd.read_csv(directory / "sets.csv", dtype=str)
    year = pd.read_csv(directory / "items.csv", dtype=str).set_index("id").year
    pairs = sets.merge(sets, on="set_id")[["item_id_x", "item_id_y"]].drop_duplicates()
    pairs = pairs.set_axis(["seed_id", "item_id"], axis=1).assign(hit=True)
    for model in MODELS:
        output = recommend_test_queries(
            harness, directory, workspace, harness.ensure_run(workspace, model)["name"], 9999
        )
        ranking = pd.read_csv(io.StringIO(output), dtype=str)
        ranking = ranking[ranking.seed_id.map(year) == ranking.item_id.map(year)].merge(pairs, how="left")
        scores = []
        for _, hits in ranking.groupby(["seed_id", "category"]).hit:
            if hit_indices := np.flatnonzero(hits.notna()).tolist():
                ideal_gain = sum(1 / math.log2(index + 2) for index in range(min(10, len(hit_indices))))
                scores.append(sum(1 / math.log2(index + 2) for index in hit_indices if index < 10) / ideal_gain)
        print(f"mango, {model}: NDCG@10 {np.mean(scores):.4f} on {len(scores)} queries", flush=True)


def compare_models(harness: Harness, workspace: Path) -> None:
    runs = [f"--run={harness.ensure_run(workspace, model)['name']}" for model in MODELS]
    print(*harness.run_command("compare", workspace, *runs).splitlines()[2:7], sep="\n", flush=True)


def score_few_outfits(harness: Harness) -> None:
    sets = pd.read_csv(harness.data_directory / "mango" / "sets.csv", dtype=str)
    sampled_set_ids = sets.set_id.drop_duplicates().sample(frac=0.1, random_state=0)
    compare_models(harness, import_mango_variant(harness, "mango-tenth", sets[sets.set_id.isin(sampled_set_ids)]))


def score_baskets(harness: Harness) -> None:
    """Uses the orders of at most 30 products: wholesale orders of hundreds yield mostly unrelated pairs."""
    lines = pd.read_csv(next((harness.data_directory / "online-retail").glob("*.csv.gz")), dtype={"InvoiceNo": str})
    lines = lines.query("Quantity > 0 and UnitPrice > 0").dropna(subset="Description")
    lines = lines[lines.StockCode.str.match(r"\d{5}")].drop_duplicates(["InvoiceNo", "StockCode"])
    items = lines.groupby("StockCode").agg(title=("Description", "first"), price=("UnitPrice", "median"))
    clusters = KMeans(40, n_init=3, random_state=0).fit_predict(TfidfVectorizer(min_df=2).fit_transform(items.title))
    directory = harness.work_directory / "online-retail"
    directory.mkdir(exist_ok=True)
    items.assign(category=clusters).to_csv(directory / "items.csv", index_label="id")
    small_order_lines = lines[lines.groupby("InvoiceNo").StockCode.transform("size") <= 30]
    small_order_lines[["InvoiceNo", "StockCode"]].to_csv(
        directory / "sets.csv", header=["set_id", "item_id"], index=False
    )
    compare_models(harness, harness.import_data_set(directory))


def score_category_prediction(harness: Harness) -> None:
    for backbone in ("colour", "dinov2-small", "siglip"):
        print(
            "ikea",
            backbone,
            harness.run_probe("guess", harness.import_data_set(harness.data_directory / "ikea"), backbone),
            flush=True,
        )
    print(
        "mango dinov2-small",
        harness.run_probe("guess", harness.import_data_set(harness.data_directory / "mango"), "dinov2-small"),
    )


if __name__ == "__main__":
    run_sections(
        photos=score_image_catalogs,
        backbones=compare_backbones,
        titles=score_text_catalogs,
        leak=check_label_leakage,
        same_year=score_same_year,
        few_outfits=score_few_outfits,
        baskets=score_baskets,
        category_guess=score_category_prediction,
    )
