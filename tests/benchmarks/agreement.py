"""Checks against independent implementations: the publishers' networks, scikit-learn, SciPy and LaTeX."""

import io
import subprocess

import numpy as np
import pandas as pd
import peers
import timm
import torch
from harness import Harness, run_sections
from safetensors.torch import save_file
from scipy import stats
from sklearn.metrics import ndcg_score


def make_random_resnet152(harness: Harness) -> torch.nn.Module:
    """Writes seeded weights. The batch statistics come from real images, so that every layer affects the output."""
    torch.manual_seed(0)
    model = timm.create_model("resnet152", num_classes=0, zero_init_last=False)
    for name, module in model.named_modules():
        if isinstance(module, torch.nn.BatchNorm2d):
            module.momentum = 1.0
            module.weight.data.fill_(0.1 if name.endswith("bn3") else 1.0)
    peers.embed_images(
        model.train(),
        peers.ImageDataset(sorted((harness.data_directory / "ikea" / "images").iterdir())[:16], "resnet-152"),
    )
    directory = harness.work_directory / "weights" / "timm" / "resnet152.a1_in1k"
    directory.mkdir(parents=True, exist_ok=True)
    save_file(model.state_dict(), directory / "model.safetensors")
    harness.environment["GOESWITH_WEIGHTS"] = str(harness.work_directory / "weights")
    return model.eval()


def check_backbones(harness: Harness) -> None:
    files = [
        file
        for name in ("mango", "ikea")
        for file in sorted((harness.data_directory / name / "images").iterdir())[::600]
    ]
    for name in ("dinov2-small", "resnet-50", "siglip", "resnet-152"):
        network = make_random_resnet152(harness) if name == "resnet-152" else peers.load_backbone(name)
        expected = peers.embed_images(network, peers.ImageDataset(files, name))
        for precision, min_cosine in (("fp32", 0.999), ("native", 0.99)):
            actual = torch.tensor(harness.run_probe("features", name, precision, *files)).view_as(expected)
            lowest_cosine = torch.cosine_similarity(actual, expected).min()
            print(f"{name}, {precision}: lowest cosine of {len(files)} photos {lowest_cosine:.5f}", flush=True)
            assert lowest_cosine >= min_cosine


def check_statistics(harness: Harness) -> None:
    directory, output_directory = harness.data_directory / "ikea", harness.work_directory / "agreement"
    workspace = harness.import_data_set(directory)
    run_names = [harness.ensure_run(workspace, model)["name"] for model in ("alcir", "alcir-sup")]
    table = harness.run_json_command(
        "compare", workspace, *(f"--run={name}" for name in run_names), "--out", output_directory
    )["tables"][0]
    actual = dict(zip(table["header"], table["rows"][1], strict=True))
    queries = pd.read_csv(output_directory / "per-query.csv", dtype={"seed_id": str})

    sets = pd.read_csv(directory / "sets.csv", dtype=str)
    pairs = set(map(tuple, sets.merge(sets, on="set_id")[["item_id_x", "item_id_y"]].to_numpy()))
    output = harness.run_command(
        "recommend", workspace, "--run", run_names[1], "--queries", output_directory / "per-query.csv", "-k", 9999
    )
    rankings = pd.read_csv(io.StringIO(output), dtype=str).groupby(["seed_id", "category"], sort=False).item_id
    relevance_lists = [[(seed_item, item) in pairs for item in items] for (seed_item, _), items in rankings]
    for cutoff, column in ((10, "NDCG@10"), (None, "NDCG")):
        expected = np.mean(
            [ndcg_score([relevance], [-np.arange(len(relevance))], k=cutoff) for relevance in relevance_lists]
        )
        print(f"{column}: GoesWith {actual[column]}, scikit-learn {expected:.4f}")
        assert abs(float(actual[column]) - expected) < 0.0006

    sums, counts = queries.groupby("seed_id")[run_names].sum(), queries.groupby("seed_id").size()
    low, high = stats.bootstrap(
        (sums[run_names[1]], counts), lambda total, count: total.sum() / count.sum(), paired=True, method="percentile"
    ).confidence_interval
    differences = (sums[run_names[1]] - sums[run_names[0]]).to_numpy()
    p_value = stats.permutation_test((differences,), np.sum, permutation_type="samples", n_resamples=99_999).pvalue
    print(f"interval: GoesWith {actual['95% interval']}, SciPy {low:.3f} to {high:.3f}")
    print(f"p: GoesWith {actual['p']}, SciPy {p_value:.4f}")
    assert np.allclose([float(bound) for bound in actual["95% interval"].split(" to ")], (low, high), atol=0.004)
    assert abs(float(actual["p"]) - p_value) < 0.015


def check_latex(harness: Harness) -> None:
    """Needs pdflatex on the PATH."""
    workspace, output_directory, run_name = (
        harness.import_data_set(harness.data_directory / "ikea"),
        harness.work_directory / "latex",
        r"[R&D] 50% a_b #1 {$^~\}",
    )
    if run_name not in [run["name"] for run in harness.run_json_command("models", workspace)["runs"]]:
        harness.run_command("train", workspace, "--model", "popularity", "--name", run_name)
    harness.run_command(
        "compare",
        workspace,
        f"--run={run_name}",
        f"--run={harness.ensure_run(workspace, 'alcir')['name']}",
        "--out",
        output_directory,
    )
    inputs = "".join(rf"\input{{{table.name}}}" for table in output_directory.glob("*.tex"))
    document = rf"\documentclass{{article}}\begin{{document}}{inputs}\end{{document}}"
    subprocess.run(["pdflatex", "-halt-on-error", document], cwd=output_directory, check=True, capture_output=True)
    print(f"pdflatex compiles {inputs.count('input')} tables that name the run {run_name}")


if __name__ == "__main__":
    run_sections(backbones=check_backbones, statistics=check_statistics, latex=check_latex)
