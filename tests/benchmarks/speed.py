"""Times GoesWith and a peer implementation in the same run. GoesWith's time includes process start-up."""

import contextlib
import shutil
import sqlite3
import subprocess
from functools import partial

import numpy as np
import pandas as pd
import peers
import torch
from harness import BIN_DIRECTORY, Harness, compare_speed, measure_seconds, print_speedup, run_sections
from plain_plus import PlainPlus

REPEAT_COUNT = 3


def measure_training_memory(harness: Harness) -> None:
    workspace = harness.import_data_set(harness.data_directory / "mango")
    harness.run_command("embed", workspace)
    for model in ("alcir", "alcir-plus"):
        harness.measure_command(f"mango, {model}", "train", workspace, "--model", model)


def compare_embedding(harness: Harness, image_count: int | None, backbones: list[str]) -> None:
    """The peer's time excludes its start-up, and loading and compiling its network."""
    files, peer = sorted((harness.data_directory / "mango" / "images").iterdir())[:image_count], peers.OpenVinoEncoder()
    item_file, workspace = harness.work_directory / "photos.csv", harness.work_directory / "photos"
    pd.DataFrame({"id": range(len(files)), "image": files}).to_csv(item_file, index=False)
    shutil.rmtree(workspace, ignore_errors=True)
    harness.run_command("import", workspace, "--items", item_file)
    own_seconds: dict[str, list[float]] = {backbone: [] for backbone in backbones}
    peer_seconds = []
    for _ in range(REPEAT_COUNT):
        shutil.rmtree(workspace / "cache", ignore_errors=True)
        for backbone, durations in own_seconds.items():
            durations.append(measure_seconds(partial(harness.run_command, "embed", workspace, "--backbone", backbone)))
        peer_seconds.append(measure_seconds(partial(peer.embed_images, files)))
    for backbone, durations in own_seconds.items():
        print_speedup(
            f"{len(files)} photos, {backbone}", durations, f"ResNet-50 under OpenVINO in {peer.precision}", peer_seconds
        )


def compare_feature_sample(harness: Harness) -> None:
    compare_embedding(harness, 1500, ["dinov2-small", "resnet-50"])


def compare_all_features(harness: Harness) -> None:
    compare_embedding(harness, None, ["dinov2-small"])


def compare_epoch(harness: Harness) -> None:
    """GoesWith's time is (four epochs - one epoch) / 3, so it includes validation. The peer does not validate."""
    directory = harness.data_directory / "mango"
    workspace = harness.import_data_set(directory)
    harness.run_command("embed", workspace)
    split = pd.read_csv(directory / "split.csv", dtype=str).query("part == 'train'")
    items = pd.read_csv(directory / "items.csv", dtype=str).merge(split, left_on="id", right_on="item_id").reset_index()
    members = pd.read_csv(directory / "sets.csv", dtype=str).merge(items, on="item_id")[["set_id", "index", "category"]]
    joined = members.merge(members, on="set_id").query("category_x != category_y")
    pairs = torch.tensor(joined[["index_x", "index_y"]].drop_duplicates().to_numpy())
    settings = harness.run_json_command("models")["models"]["alcir"]
    torch.set_flush_denormal(True)
    categories = torch.tensor(pd.factorize(items.category)[0])
    model = peers.Alcir(torch.randn(len(items), 1792) / 8, categories, settings["dimensions"], settings["hidden"])
    optimizer = torch.optim.AdamW(model.parameters(), settings["learning_rate"])

    def measure_training(epochs: int) -> float:
        return harness.run_json_command(
            "train", workspace, "--model=alcir", f"--set=epochs={epochs}", "--set=patience=9"
        )["seconds"]

    own_seconds, peer_seconds = [], []
    for _ in range(REPEAT_COUNT):
        own_seconds.append((measure_training(4) - measure_training(1)) / 3)
        peer_seconds.append(measure_seconds(partial(model.train_epoch, pairs, settings["batch"], optimizer)))
    print_speedup(f"an epoch of alcir, {len(pairs)} pairs", own_seconds, "PyTorch", peer_seconds)


def compare_training(harness: Harness) -> None:
    """From the tables to a trained model. GoesWith runs two commands, `import` and `train`."""
    directory, workspace, peer_models = harness.data_directory / "amazon-toys", harness.work_directory / "toys", []

    def import_and_train() -> None:
        shutil.rmtree(workspace, ignore_errors=True)
        harness.run_command("import", workspace, *(f"--{file.stem}={file}" for file in directory.glob("*.csv")))
        harness.run_command("train", workspace, "--name=timed")

    torch.set_flush_denormal(True)
    compare_speed(
        "training on amazon-toys",
        import_and_train,
        "PyTorch",
        lambda: peer_models.append(PlainPlus(directory)),
        REPEAT_COUNT,
    )
    peer_ndcg = np.mean([peer.compute_ndcg(2, np.array([peer.vote_weight])) for peer in peer_models])
    ndcg = harness.run_json_command("evaluate", workspace, "--run=timed")["ndcg@10"]
    print(f"NDCG@10: GoesWith {ndcg:.3f}, PyTorch {peer_ndcg:.3f}")


def compare_top_ten(harness: Harness) -> None:
    """From a table of queries and a stored `alcir` to a CSV file, for every item and every other category."""
    workspace, query_file = (
        harness.import_data_set(harness.data_directory / "mango"),
        harness.work_directory / "queries.csv",
    )
    run, vector_file = harness.ensure_run(workspace, "alcir")["name"], harness.work_directory / "vectors.npy"
    harness.run_command("export", workspace, "--run", run, "--vectors", vector_file)
    items = pd.read_csv(harness.data_directory / "mango" / "items.csv", dtype=str).sort_values("id", ignore_index=True)
    queries = items[["id", "category"]].merge(items.category.drop_duplicates().rename("target"), how="cross")
    queries.query("category != target")[["id", "target"]].to_csv(
        query_file, index=False, header=["seed_id", "category"]
    )
    with contextlib.closing(sqlite3.connect(workspace / "goeswith.sqlite")) as connection:
        (checksum,) = connection.execute("SELECT checksum FROM runs WHERE name = ?", [run]).fetchone()
    files = [harness.work_directory / f"{side}.csv" for side in ("goeswith", "peer")]

    def run_recommend() -> None:
        with files[0].open("w") as output:
            command = [BIN_DIRECTORY / "goeswith", "recommend", workspace, "--run", run, "--queries", query_file]
            subprocess.run(list(map(str, command)), stdout=output, check=True)

    def run_peer() -> None:
        peers.write_top_ten(workspace / f"models/{checksum}.safetensors", vector_file, items, query_file, files[1])

    compare_speed(
        f"the top ten for {len(queries) - len(items)} queries", run_recommend, "Faiss", run_peer, REPEAT_COUNT
    )
    actual, expected = (pd.read_csv(file, engine="pyarrow", usecols=["seed_id", "item_id"]) for file in files)
    print(f"recall {len(actual.merge(expected)) / len(expected):.4f} of {len(expected)} lines")


def measure_window_latency(harness: Harness) -> None:
    workspace = harness.import_data_set(harness.data_directory / "mango")
    for model in ("alcir-plus", "alcir"):
        print(
            f"mango, {model}:",
            harness.run_probe("window", workspace, harness.ensure_run(workspace, model)["name"]),
            flush=True,
        )
    variants = [
        harness.run_json_command("train", workspace, "--set=epochs=1", f"--set={setting}=off")["name"]
        for setting in ("warm", "skip", "text")
    ]
    base_run = harness.run_json_command("train", workspace, "--set=epochs=1")["name"]
    print(
        "flips:",
        harness.run_probe(
            "flips", workspace, base_run, *(name for variant in variants for name in (variant, base_run))
        ),
    )


if __name__ == "__main__":
    run_sections(
        memory=measure_training_memory,
        features=compare_feature_sample,
        all_features=compare_all_features,
        epoch=compare_epoch,
        training=compare_training,
        lists=compare_top_ten,
        clicks=measure_window_latency,
    )
