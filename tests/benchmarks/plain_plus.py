"""The core of `alcir-plus` in plain PyTorch and scikit-learn, on titles only. It is the peer for training time."""

from pathlib import Path

import numpy as np
import pandas as pd
import scipy.sparse
import torch
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize
from torch import Tensor, nn
from torch.nn import functional

DIMENSION_COUNT, BATCH_SIZE, EPOCH_COUNT, MEMBER_COUNT, NEGATIVE_COUNT, NEIGHBOR_COUNT = 128, 512, 10, 3, 32, 100


class EnsembleMember(nn.Module):
    def __init__(self, titles: Tensor, categories: Tensor, bins: Tensor) -> None:
        super().__init__()
        self.titles, self.categories, self.bins = titles, categories, bins
        category_count = int(categories.max()) + 1
        self.category, self.price, self.target = (
            nn.Embedding(category_count, 32),
            nn.Embedding(22, 32),
            nn.Embedding(category_count, 64),
        )
        self.encoder = nn.Sequential(nn.Linear(DIMENSION_COUNT + 64, 256), nn.ReLU(), nn.Linear(256, DIMENSION_COUNT))
        self.translator = nn.Sequential(
            nn.Linear(DIMENSION_COUNT + 64, 256), nn.ReLU(), nn.Linear(256, DIMENSION_COUNT)
        )
        self.warm = nn.Embedding(len(titles), DIMENSION_COUNT + 1)
        nn.init.zeros_(self.warm.weight)

    def encode(self, items: Tensor) -> Tensor:
        titles = functional.dropout(self.titles[items], 0.3, self.training) * DIMENSION_COUNT**0.5
        inputs = torch.cat([titles, self.category(self.categories[items]), self.price(self.bins[items])], 1)
        return functional.normalize(self.encoder(inputs))

    def encode_queries(self, seeds: Tensor, targets: Tensor) -> Tensor:
        vectors = self.encode(seeds)
        translated = vectors + self.translator(torch.cat([vectors, self.target(targets)], 1))
        return functional.pad(functional.normalize(translated), (0, 1), value=1)

    def encode_candidates(self, items: Tensor) -> Tensor:
        warm = self.warm(items) * (torch.rand(len(items), 1) > 0.3 if self.training else 1)
        return torch.cat([functional.normalize(self.encode(items) + warm[:, :-1]), warm[:, -1:]], 1)

    def fit(self, pairs: Tensor, train_items: Tensor) -> None:
        """Pairs are batched by target category, so that a batch shares its negatives and encodes each once."""
        members = train_items[self.categories[train_items].argsort()]
        sizes = self.categories[train_items].bincount()
        optimizer = torch.optim.AdamW(self.parameters(), 3e-3, weight_decay=0.05, fused=True)
        for _ in range(EPOCH_COUNT):
            shuffled = pairs[torch.randperm(len(pairs))]
            ordered = shuffled[self.categories[shuffled[:, 1]].argsort(stable=True)]
            chunks = ordered[: len(ordered) // NEGATIVE_COUNT * NEGATIVE_COUNT].view(-1, NEGATIVE_COUNT, 2)
            for batch in chunks[torch.randperm(len(chunks))].flatten(0, 1).split(BATCH_SIZE):
                target_categories = self.categories[batch[:, 1]]
                negative_items = members[
                    (sizes.cumsum(0) - sizes)[target_categories]
                    + (torch.rand(len(batch)) * sizes[target_categories]).long()
                ]
                items, item_indices = torch.cat([batch[:, 1], negative_items]).unique(return_inverse=True)
                logits = self.encode_queries(batch[:, 0], target_categories) @ self.encode_candidates(items).T / 0.1
                logits = logits.masked_fill(self.categories[items] != target_categories[:, None], -1e9)
                optimizer.zero_grad()
                functional.cross_entropy(logits, item_indices[: len(batch)]).backward()
                optimizer.step()
        self.eval()


class PlainPlus:
    """Reads the tables, trains, and selects the weight of the nearest neighbors' votes on the validation split."""

    def __init__(self, directory: Path) -> None:
        items = pd.read_csv(directory / "items.csv", dtype={"id": str}).set_index("id")
        splits = pd.read_csv(directory / "split.csv", dtype=str).set_index("item_id").part[items.index]
        self.splits = splits.map({"train": 0, "validation": 1, "test": 2}).to_numpy()
        self.categories = pd.factorize(items.category, use_na_sentinel=False)[0]
        labels = pd.read_csv(directory / "pairs.csv", dtype=str, engine="c").drop_duplicates()
        pairs = np.stack([items.index.get_indexer(labels[column]) for column in ("seed_id", "complement_id")], 1)
        is_scored = (np.bincount(self.categories)[self.categories] >= 5) & items.category.notna().to_numpy()
        pairs = pairs[is_scored[pairs].all(1)]
        self.pairs = pairs[self.categories[pairs[:, 0]] != self.categories[pairs[:, 1]]]
        train_items, train_pairs = np.flatnonzero(self.splits == 0), self.pairs[self.splits[self.pairs].max(1) == 0]
        vectorizer = TfidfVectorizer(min_df=2, sublinear_tf=True).fit(items.title.iloc[train_items].fillna(""))
        self.terms = vectorizer.transform(items.title.fillna("")).astype(np.float32)
        titles = normalize(
            TruncatedSVD(DIMENSION_COUNT, random_state=0).fit(self.terms[train_items]).transform(self.terms)
        )
        bins = np.searchsorted(items.price.iloc[train_items].quantile(np.linspace(0, 1, 21)), items.price)
        self.members = [
            EnsembleMember(*map(torch.tensor, (titles, self.categories, bins))) for _ in range(MEMBER_COUNT)
        ]
        for member in self.members:
            member.fit(torch.tensor(train_pairs), torch.tensor(train_items))
        self.complements = scipy.sparse.csr_matrix((np.ones(len(train_pairs)), train_pairs.T), (len(items),) * 2)
        weights = np.array([0, 0.02, 0.05, 0.1, 0.2])
        self.vote_weight = weights[self.compute_ndcg(1, weights).argmax()]

    @torch.inference_mode()
    def compute_ndcg(self, split: int, weights: np.ndarray) -> np.ndarray:
        """Returns the NDCG@10 of the seed items in `split` (1: validation, 2: test), for each vote weight."""
        pairs = self.pairs[(self.splits[self.pairs[:, 0]] == split) & (self.splits[self.pairs[:, 1]] <= split)]
        seeds, rows = np.unique(pairs[:, 0], return_inverse=True)
        labeled_items, all_items = np.flatnonzero(self.complements.getnnz(1)), torch.arange(len(self.splits))
        vectors = torch.cat([member.encode(all_items) for member in self.members], 1)
        similarities = (
            vectors[seeds] @ vectors[labeled_items].T / MEMBER_COUNT
            + (self.terms[seeds] @ self.terms[labeled_items].T).toarray()
        )
        neighbors = similarities.topk(NEIGHBOR_COUNT)
        neighbor_weights = torch.zeros_like(similarities).scatter(
            1, neighbors.indices, (neighbors.values / 0.16).softmax(1)
        )
        votes = np.log1p(
            100 * (scipy.sparse.csr_matrix(neighbor_weights.numpy()) @ self.complements[labeled_items]).toarray()
        )
        candidates = torch.cat([member.encode_candidates(all_items) for member in self.members], 1)
        discounts, ndcg_values = 1 / np.log2(np.arange(2, 12)), []
        relevant = scipy.sparse.csr_matrix((np.ones(len(pairs), bool), (rows, pairs[:, 1])), votes.shape).toarray()
        for target in np.unique(self.categories[pairs[:, 1]]):
            category_items = np.flatnonzero((self.categories == target) & (self.splits <= split))
            query_rows = np.flatnonzero(relevant[:, category_items].any(1))
            targets, relevance = torch.full((len(query_rows),), target), relevant[np.ix_(query_rows, category_items)]
            queries = torch.cat(
                [member.encode_queries(torch.tensor(seeds[query_rows]), targets) for member in self.members], 1
            )
            scores = (queries @ candidates[category_items].T / MEMBER_COUNT).numpy()
            top_indices = (-scores - weights[:, None, None] * votes[np.ix_(query_rows, category_items)]).argsort(2)[
                ..., :10
            ]
            dcg = np.take_along_axis(relevance[None], top_indices, 2) @ discounts[: top_indices.shape[2]]
            ndcg_values.append(dcg / discounts.cumsum()[relevance.sum(1).clip(max=10) - 1])
        return np.concatenate(ndcg_values, 1).mean(1)
