"""Compares the classic models with Surprise, implicit and mlxtend on identical splits. Times include reading data."""

import io
import shutil
import sqlite3
from collections.abc import Callable
from pathlib import Path
from typing import Any

import implicit
import numpy as np
import pandas as pd
import scipy.sparse
import surprise
from harness import Harness, compare_speed, run_sections
from mlxtend.frequent_patterns import association_rules, fpgrowth
from threadpoolctl import threadpool_limits


def create_workspace(harness: Harness, name: str, *arguments: object) -> Path:
    workspace = harness.work_directory / name
    shutil.rmtree(workspace, ignore_errors=True)
    harness.run_command("import", workspace, *arguments)
    return workspace


def refit_model(harness: Harness, workspace: Path, model: str, *settings: str) -> str:
    return harness.run_json_command(
        "train", workspace, "--model", model, "--refit", *(f"--set={setting}" for setting in settings)
    )["name"]


def compare_rating_models(harness: Harness) -> None:
    """RMSE on MovieLens with every fifth rating held out; the times are for fitting and predicting."""
    directory, train_file, test_file = (
        harness.data_directory / "movielens-small",
        harness.work_directory / "train.csv",
        harness.work_directory / "test.csv",
    )
    rows = pd.read_csv(directory / "ratings.csv")
    test_rows = rows[4::5]
    rows.drop(test_rows.index).to_csv(train_file, index=False)
    test_rows[["userId", "movieId"]].to_csv(test_file, index=False)
    workspace = create_workspace(harness, "ratings", "--items", directory / "movies.csv", "--interactions", train_file)

    def predict_ratings(model: str, *settings: str) -> np.ndarray:
        run = refit_model(harness, workspace, model, *settings)
        return pd.read_csv(
            io.StringIO(harness.run_command("predict", workspace, "--run", run, "--queries", test_file))
        ).rating.values

    def predict_with_peer(model: Any) -> np.ndarray:  # noqa: ANN401
        reader = surprise.Reader(line_format="user item rating timestamp", sep=",", rating_scale=(0.5, 5), skip_lines=1)
        model.fit(surprise.Dataset.load_from_file(train_file, reader).build_full_trainset())
        return np.array([model.predict(user, item).est for user, item in pd.read_csv(test_file, dtype=str).values])

    def print_errors(name: str, predicted: np.ndarray) -> None:
        errors = predicted - test_rows.rating.values
        print(f"{name}: RMSE {np.sqrt(np.mean(errors**2)):.4f}, MAE {np.mean(np.abs(errors)):.4f}", flush=True)

    peer_factories: dict[str, Callable[[], object]] = {
        "BaselineOnly": lambda: surprise.BaselineOnly(verbose=False),
        "SVD": lambda: surprise.SVD(random_state=0),
        "KNNWithMeans": lambda: surprise.KNNWithMeans(sim_options={"name": "pearson"}, verbose=False),
        "KNNBaseline": lambda: surprise.KNNBaseline(
            sim_options={"name": "pearson_baseline", "user_based": False}, verbose=False
        ),
    }
    for name, make_peer in peer_factories.items():
        print_errors(f"Surprise {name}", predict_with_peer(make_peer()))
    for model in ("als-wr", "user-knn", "content", "hybrid", "als-side", "item-knn"):
        print_errors(model, predict_ratings(model))
    print_errors(
        "als-wr, plain form", predict_ratings("als-wr", "biases=off", "penalty=0.001", "penalty_per_rating=0.15")
    )
    print_errors("user-knn, plain form", predict_ratings("user-knn", "centre=off", "shrinkage=0"))
    compare_speed(
        "als-wr", lambda: predict_ratings("als-wr"), "Surprise SVD", lambda: predict_with_peer(peer_factories["SVD"]())
    )
    compare_speed(
        "user-knn",
        lambda: predict_ratings("user-knn"),
        "Surprise KNNWithMeans",
        lambda: predict_with_peer(peer_factories["KNNWithMeans"]()),
    )


def compare_purchase_models(harness: Harness) -> None:
    """NDCG@10 on online-retail's last tenth by time, for every fourth known customer; the settings are equivalent."""
    lines = pd.read_csv(next((harness.data_directory / "online-retail").glob("*.gz")), dtype=str).dropna(
        subset="CustomerID"
    )
    lines = lines[lines.Quantity.astype(int) > 0].sort_values("InvoiceDate", kind="stable")
    cutoff_time, train_file = lines.InvoiceDate.iloc[len(lines) * 9 // 10], harness.work_directory / "purchases.csv"
    train_lines = lines[lines.InvoiceDate <= cutoff_time]
    train_lines[["CustomerID", "StockCode"]].to_csv(train_file, index=False)
    workspace = create_workspace(harness, "purchases", "--interactions", train_file)
    train_items = train_lines.groupby("CustomerID").StockCode.agg(set)
    test_items = lines[lines.InvoiceDate > cutoff_time].groupby("CustomerID").StockCode.agg(set)
    relevant_items = {
        user: items - train_items[user]
        for user, items in test_items.items()
        if user in train_items and items - train_items[user]
    }
    users = sorted(relevant_items)[::4]

    def compute_ndcg(recommend: Callable[[str], list[str]]) -> float:
        discounts = 1 / np.log2(np.arange(2, 12))
        dcg_values = [
            sum(discounts[index] for index, item in enumerate(recommend(user)) if item in relevant_items[user])
            for user in users
        ]
        return float(
            np.mean(
                [
                    dcg / discounts[: len(relevant_items[user])].sum()
                    for dcg, user in zip(dcg_values, users, strict=True)
                ]
            )
        )

    def fit_peer(model: str) -> Callable[[str], list[str]]:
        table = pd.read_csv(train_file, engine="pyarrow", dtype="category")
        customers, items = table.CustomerID.cat, table.StockCode.cat
        matrix = scipy.sparse.csr_matrix((np.ones(len(table), np.float32), (customers.codes, items.codes)))
        if model == "als-implicit":
            matrix.data = 1 + 5 * np.log2(1 + matrix.data)
            peer = implicit.als.AlternatingLeastSquares(64, regularization=30, iterations=15, random_state=0)
        else:
            matrix.data[:] = 1
            peer = implicit.nearest_neighbours.CosineRecommender(K=50)
        peer.fit(matrix, show_progress=False)
        rows = {str(user): row for row, user in enumerate(customers.categories)}
        return lambda user: list(items.categories[peer.recommend(rows[user], matrix[rows[user]].astype(float))[0]])

    def compare_model(model: str) -> None:
        run = refit_model(harness, workspace, model)

        def recommend_items(user: str) -> list[str]:
            output = harness.run_command("recommend", workspace, "--run", run, "--customer", user)
            return [line.split(",")[3] for line in output.splitlines()[1:]]

        ndcg, peer_ndcg = compute_ndcg(recommend_items), compute_ndcg(fit_peer(model))
        print(f"{model}: NDCG@10 {ndcg:.4f}, implicit {peer_ndcg:.4f}; {len(users)} customers")
        compare_speed(model, lambda: refit_model(harness, workspace, model), "implicit", lambda: fit_peer(model))

    # implicit recommends one BLAS thread, since its own threads would oversubscribe the cores otherwise.
    with threadpool_limits(1, "blas"):
        compare_model("als-implicit")
        compare_model("item-knn")


def compare_rule_mining(harness: Harness) -> None:
    directory = harness.data_directory / "groceries"
    workspace = create_workspace(
        harness, "groceries", "--items", directory / "items.csv", "--interactions", directory / "orders.csv"
    )

    def mine_rules(support: float) -> str:
        return harness.run_command("rules", workspace, "--support", support, "--confidence", 0.5)

    def mine_rules_with_peer(support: float) -> pd.DataFrame:
        orders = pd.read_csv(directory / "orders.csv", engine="pyarrow")
        basket_matrix = np.zeros((orders.order_id.max(), orders.item_id.max() + 1), bool)
        basket_matrix[orders.order_id - 1, orders.item_id] = True
        itemsets = fpgrowth(pd.DataFrame(basket_matrix), support)
        rules = association_rules(
            itemsets, len(basket_matrix), min_threshold=0.5 - 1e-9, return_metrics=["confidence", "lift"]
        )
        return rules[rules.consequents.map(len) == 1]

    actual, expected = (
        pd.read_csv(io.StringIO(mine_rules(0.001)), dtype={"antecedent": str}),
        mine_rules_with_peer(0.001),
    )
    lifts = {
        (frozenset(map(int, rule.antecedent.split("|"))), rule.consequent): rule.lift for rule in actual.itertuples()
    }
    max_difference = max(
        abs(lifts[rule.antecedents, min(rule.consequents)] - rule.lift) for rule in expected.itertuples()
    )
    print(f"{len(actual)} rules, mlxtend {len(expected)}; lifts differ by at most {max_difference:.1e}")
    compare_speed("rules at support 0.001", lambda: mine_rules(0.001), "mlxtend", lambda: mine_rules_with_peer(0.001))
    compare_speed(
        "rules at support 0.0004", lambda: mine_rules(0.0004), "mlxtend", lambda: mine_rules_with_peer(0.0004)
    )


def compare_import(harness: Harness) -> None:
    file, database = (
        next((harness.data_directory / "online-retail").glob("*.gz")),
        harness.work_directory / "retail.sqlite",
    )

    def import_with_pandas() -> None:
        database.unlink(missing_ok=True)
        with sqlite3.connect(database) as connection:
            pd.read_csv(file, engine="pyarrow").to_sql("lines", connection, index=False)
            connection.execute("CREATE INDEX by_order ON lines (InvoiceNo)")

    compare_speed(
        "importing online-retail",
        lambda: create_workspace(harness, "retail", "--interactions", file),
        "pandas",
        import_with_pandas,
    )


def run_survey(harness: Harness) -> None:
    """Runs `goeswith survey` on each data set."""
    movie_directory, two_domain_directory = (
        harness.data_directory / "movielens-small",
        harness.data_directory / "two-domain",
    )
    for name, files in {
        "movielens-small": [movie_directory / "movies.csv", movie_directory / "ratings.csv"],
        "online-retail": list((harness.data_directory / "online-retail").glob("*.gz")),
        "opentable": list((harness.data_directory / "opentable").glob("*.csv")),
        "two-domain": sorted(two_domain_directory.glob("*.csv")),
    }.items():
        print(f"\n## {name}\n\n{harness.run_command('survey', create_workspace(harness, name, *files))}", flush=True)


if __name__ == "__main__":
    run_sections(
        ratings=compare_rating_models,
        purchases=compare_purchase_models,
        rules=compare_rule_mining,
        importing=compare_import,
        survey=run_survey,
    )
