"""Time and peak memory of each operation on synthetic catalogs of 10,000 to 1,000,000 items."""

import os
import shutil
from pathlib import Path

import numpy as np
import pandas as pd
from harness import Harness, run_sections

STYLE_SIZE, FEATURE_COUNT = 200, 64
CLASSIC_MODELS = (
    "content-knn",
    "k-means",
    "hierarchical",
    "rules",
    "item-knn",
    "factor-knn",
    "als-implicit",
    "als-wr",
    "user-knn",
    "content",
    "hybrid",
    "als-side",
)


def generate_catalog(directory: Path, item_count: int, category_size: int = 1000) -> None:
    """Writes five labels per item, all within the item's style. Features and titles encode the style."""
    directory.mkdir(exist_ok=True)
    generator, ids, category_count = np.random.default_rng(0), np.arange(item_count), item_count // category_size
    styles = ids // STYLE_SIZE
    words = generator.integers(2000, size=item_count)
    items = {"id": ids, "title": [f"style{style} word{word}" for style, word in zip(styles, words, strict=True)]}
    # The items of a style are spread over ten consecutive categories.
    items |= {
        "category": (styles + ids % 10) % category_count,
        "price": generator.integers(5, 200, item_count),
        "stock": words % 4,
    }
    pd.DataFrame(items).to_csv(directory / "items.csv", index=False)
    style_vectors = generator.normal(size=(styles.max() + 1, FEATURE_COUNT)).astype(np.float32)
    np.save(
        directory / "features.npy",
        style_vectors[styles] + generator.standard_normal((item_count, FEATURE_COUNT), np.float32),
    )
    seed_items = ids.repeat(5)
    complements = (
        seed_items // STYLE_SIZE * STYLE_SIZE
        + (seed_items + generator.integers(1, STYLE_SIZE, len(seed_items))) % STYLE_SIZE
    )
    pd.DataFrame({"seed_id": seed_items, "complement_id": complements}).to_csv(directory / "pairs.csv", index=False)


def import_generated_catalog(harness: Harness, item_count: int, category_size: int) -> Path:
    directory, workspace = harness.work_directory / "generated", harness.work_directory / f"generated-{item_count}"
    generate_catalog(directory, item_count, category_size)
    shutil.rmtree(workspace, ignore_errors=True)
    harness.measure_command(
        "import", "import", workspace, *(f"--{file.stem}={file}" for file in sorted(directory.iterdir()))
    )
    return workspace


def measure_operations(harness: Harness, item_count: int, category_size: int, scored: bool) -> None:
    print(f"\n{item_count} items, {category_size} a category", flush=True)
    workspace = import_generated_catalog(harness, item_count, category_size)
    harness.measure_command("two epochs", "train", workspace, "--name=scaled", "--set=epochs=2")
    harness.run_command("train", workspace, "--name=variant", "--set=epochs=1", "--set=skip=off")
    if scored:
        harness.measure_command("evaluate", "evaluate", workspace, "--run=scaled", "--json")
    harness.run_command("filter", workspace, "--in-stock", "--max-price=100")
    print("window:", harness.run_probe("window", workspace, "scaled"), flush=True)
    new_item_file = harness.work_directory / "added.csv"
    new_item_file.write_text(
        "id,title,category\n" + "".join(f"new{index},style{index},{index % 10}\n" for index in range(100))
    )
    for phase in ("before", "after"):
        if phase == "after":
            harness.measure_command("100 more", "import", workspace, "--items", new_item_file)
        options = ("--run=scaled", "--item=1", "-k1", "--round-robin")
        harness.measure_command(f"recommend, {phase}", "recommend", workspace, *options)
        print(f"flips, {phase}:", harness.run_probe("flips", workspace, "scaled", "variant", "scaled"), flush=True)


def measure_sizes(harness: Harness) -> None:
    """GOESWITH_SIZES overrides the item counts."""
    for item_count in map(int, os.environ.get("GOESWITH_SIZES", "10000 100000 1000000").split()):
        measure_operations(harness, item_count, 1000, scored=True)


def measure_large_categories(harness: Harness) -> None:
    measure_operations(harness, 1_000_000, 50_000, scored=False)


def measure_full_training(harness: Harness) -> None:
    """Trains until early stopping."""
    harness.measure_command("train", "train", import_generated_catalog(harness, 1_000_000, 1000))


def measure_classic_models(harness: Harness) -> None:
    """As many customers as items, with 20 ratings each, of which 80% are within the customer's style."""
    directory, workspace, generator = (
        harness.work_directory / "generated",
        harness.work_directory / "rated",
        np.random.default_rng(0),
    )
    for item_count in (10_000, 100_000):
        generate_catalog(directory, item_count)
        customer_ids = np.arange(item_count).repeat(20)
        is_in_style = generator.random(len(customer_ids)) < 0.8
        style_items = customer_ids // STYLE_SIZE * STYLE_SIZE + generator.integers(STYLE_SIZE, size=len(customer_ids))
        lines = {
            "customer_id": customer_ids,
            "item_id": np.where(is_in_style, style_items, generator.integers(item_count, size=len(customer_ids))),
        }
        pd.DataFrame(lines | {"rating": 1 + 2 * is_in_style + generator.integers(3, size=len(customer_ids))}).to_csv(
            harness.work_directory / "ratings.csv", index=False
        )
        shutil.rmtree(workspace, ignore_errors=True)
        harness.run_command(
            "import",
            workspace,
            "--items",
            directory / "items.csv",
            "--interactions",
            harness.work_directory / "ratings.csv",
        )
        for model in CLASSIC_MODELS:
            harness.measure_command(f"{item_count} customers, {model}", "train", workspace, "--model", model, "--refit")


def measure_export(harness: Harness) -> None:
    """100,000 products with five approved links each, one globally pinned item, a hidden category pair and filters."""
    directory, workspace = harness.work_directory / "generated", harness.work_directory / "exporting"
    generate_catalog(directory, 100_000)
    shutil.rmtree(workspace, ignore_errors=True)
    harness.run_command("import", workspace, "--items", directory / "items.csv", "--pairs", directory / "pairs.csv")
    harness.measure_command("approve 500,000 pairs", "decide", workspace, "approve", "--pairs", directory / "pairs.csv")
    harness.run_command("decide", workspace, "pin", "--item=7")
    harness.run_command("decide", workspace, "hide", "--seed-category=1", "--category=2")
    harness.run_command("filter", workspace, "--in-stock", "--max-ratio=2")
    export_arguments = ("export", workspace, "--assume-no-links", "--format")
    for file_format in ("magento", "xlsx"):
        harness.measure_command(
            f"export, {file_format}", *export_arguments, file_format, "--out", workspace / file_format
        )
    harness.run_command("train", workspace, "--model=rules", "--refit", "--set=support=1e-9")
    harness.measure_command(
        "with association rules", *export_arguments, "magento", "--unreviewed", "--out", workspace / "a"
    )


def measure_amazon_import(harness: Harness) -> None:
    """As many lines as the largest published file, each with ten links."""
    item_count, file = 2_700_000, harness.work_directory / "meta_generated.json"
    with file.open("w") as output:
        for index in range(item_count):
            links = '", "'.join(f"B{(index * 7919 + step * 104_729) % (3 * item_count):09}" for step in range(10))
            output.write(
                f'{{"asin": "B{index:09}", "title": "Product number {index}", "price": "${index % 90}.99", '
                f'"category": ["Clothing", "Shelf {index % 900}"], "also_buy": ["{links}"]}}\n'
            )
    harness.measure_command(f"{item_count} lines", "import", harness.work_directory / "amazon", "--items", file)
    file.unlink()
    shutil.rmtree(harness.work_directory / "amazon")


if __name__ == "__main__":
    run_sections(
        sizes=measure_sizes,
        large_categories=measure_large_categories,
        whole_training=measure_full_training,
        customers=measure_classic_models,
        export=measure_export,
        amazon=measure_amazon_import,
    )
