"""The publishers' backbones and a plain ALCIR in eager fp32 PyTorch, ResNet-50 under OpenVINO, and Faiss."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path

import faiss
import numpy as np
import openvino
import pandas as pd
import pyarrow
import pyarrow.csv
import timm
import torch
from PIL import Image
from safetensors import safe_open
from torch import Tensor, nn
from torch.nn import functional
from transformers import AutoModel

IMAGENET_MEAN_AND_STD = ((0.485, 0.456, 0.406), (0.229, 0.224, 0.225))
# Must equal `unitVectorScale` in core/models/neural/layers.h.
SEED_SCALE = 4


class ImageDataset(torch.utils.data.Dataset):
    def __init__(self, files: Sequence[Path], backbone: str) -> None:
        self.files = files
        self.image_size = 140 if backbone == "dinov2-small" else 224
        self.mean, self.std = torch.tensor(((0.5,) * 3,) * 2 if backbone == "siglip" else IMAGENET_MEAN_AND_STD)

    def __len__(self) -> int:
        return len(self.files)

    def __getitem__(self, index: int) -> Tensor:
        resized = Image.open(self.files[index]).convert("RGB").resize((self.image_size,) * 2, Image.Resampling.BICUBIC)
        return ((torch.from_numpy(np.array(resized)) / 255 - self.mean) / self.std).permute(2, 0, 1)


def load_backbone(name: str) -> Callable[[Tensor], Tensor]:
    if name == "resnet-50":
        return timm.create_model("resnet50.a1_in1k", pretrained=True, num_classes=0).eval()
    if name == "siglip":
        tower = AutoModel.from_pretrained("google/siglip-base-patch16-224").vision_model.eval()
        return lambda images: tower(images).pooler_output
    model = AutoModel.from_pretrained("facebook/dinov2-small").eval()

    def pool_tokens(images: Tensor) -> Tensor:
        tokens = model(images).last_hidden_state
        return torch.cat([tokens[:, 0], tokens[:, 1:].mean(1)], 1)

    return pool_tokens


@torch.inference_mode()
def embed_images(network: Callable[[Tensor], Tensor], images: ImageDataset, worker_count: int = 0) -> Tensor:
    loader = torch.utils.data.DataLoader(images, batch_size=16, num_workers=worker_count)
    return torch.cat([network(batch) for batch in loader])


class OpenVinoEncoder:
    """ResNet-50 in OpenVINO's default precision. Decoding overlaps with inference."""

    def __init__(self) -> None:
        model = openvino.convert_model(
            load_backbone("resnet-50"), example_input=torch.zeros(1, 3, 224, 224), input=[1, 3, 224, 224]
        )
        preprocessor = openvino.preprocess.PrePostProcessor(model)
        preprocessor.input().tensor().set_element_type(openvino.Type.u8).set_layout(openvino.Layout("NHWC"))
        preprocessor.input().model().set_layout(openvino.Layout("NCHW"))
        mean, std = (255 * np.array(IMAGENET_MEAN_AND_STD)).tolist()
        preprocessor.input().preprocess().convert_element_type(openvino.Type.f32).mean(mean).scale(std)
        self.network = openvino.Core().compile_model(preprocessor.build(), "CPU", {"PERFORMANCE_HINT": "THROUGHPUT"})
        self.precision = self.network.get_property("INFERENCE_PRECISION_HINT")

    def embed_images(self, files: Sequence[Path]) -> np.ndarray:
        features, queue = np.empty((len(files), 2048), np.float32), openvino.AsyncInferQueue(self.network, 8)
        queue.set_callback(lambda request, row: np.copyto(features[row], request.get_output_tensor().data[0]))
        for row, file in enumerate(files):
            image = Image.open(file)
            image.draft("RGB", (224, 224))
            queue.start_async(np.array(image.convert("RGB").resize((224, 224), Image.Resampling.BICUBIC))[None], row)
        queue.wait_all()
        return features


class Alcir(nn.Module):
    """The layers and losses of `alcir`. Batches are made by indexing, without a data loader."""

    def __init__(self, features: Tensor, categories: Tensor, width: int, hidden: int) -> None:
        super().__init__()
        self.features, self.categories, self.category_count = features, categories, int(categories.max()) + 1

        def make_mlp(inputs: int, outputs: int) -> nn.Module:
            return nn.Sequential(nn.Linear(inputs, hidden), nn.ReLU(), nn.Linear(hidden, outputs))

        self.image_mlp, self.fusion = make_mlp(features.shape[1], width), make_mlp(width + 64, width)
        self.translator, self.reconstructor = make_mlp(width + 64, width), make_mlp(width + 64, width)
        self.classifier = make_mlp(width, self.category_count)
        self.category, self.price = nn.Embedding(self.category_count, 32), nn.Embedding(21, 32)
        self.target, self.source = nn.Embedding(self.category_count, 64), nn.Embedding(self.category_count, 64)
        self.members = categories.argsort()
        self.sizes = categories.bincount()
        self.starts = self.sizes.cumsum(0) - self.sizes

    def encode(self, items: Tensor) -> Tensor:
        parts = [self.image_mlp(self.features[items]), self.category(self.categories[items]), self.price(items % 21)]
        return functional.normalize(self.fusion(torch.cat(parts, 1)))

    def translate(self, vectors: Tensor, targets: Tensor) -> Tensor:
        return functional.normalize(self.translator(torch.cat([vectors, self.target(targets)], 1)))

    def compute_loss(self, pairs: Tensor) -> Tensor:
        pair_count, target_categories = len(pairs), self.categories[pairs[:, 1]]
        negative_items = self.members[
            self.starts[target_categories] + (torch.rand(pair_count) * self.sizes[target_categories]).long()
        ]
        unlabeled_count = len(pairs[::8])
        items = torch.cat(
            [pairs[:, 0], pairs[:, 1], negative_items, torch.randint(len(self.features), (unlabeled_count,))]
        )
        sizes = [pair_count, pair_count, pair_count, unlabeled_count]
        seeds, positives, negatives, unlabeled = self.encode(items).split(sizes)
        triplet = ((self.translate(seeds, target_categories) * (negatives - positives)).sum(1) + 0.2).relu().mean()
        seeds = torch.cat([seeds[::8], unlabeled])
        sources = self.categories[torch.cat([pairs[::8, 0], items[-unlabeled_count:]])]
        targets = torch.cat([target_categories[::8], torch.randint(self.category_count, (unlabeled_count,))])
        reconstructed = self.reconstructor(torch.cat([self.translate(seeds, targets), self.source(sources)], 1))
        cycle = (functional.normalize(reconstructed) - seeds.detach()).square().sum(1).mean()
        real_vectors = torch.cat([seeds, positives[::8]]).detach()
        real_loss = functional.cross_entropy(
            self.classifier(real_vectors), torch.cat([sources, target_categories[::8]])
        )
        reversed_weights = {name: 2 * value.detach() - value for name, value in self.classifier.named_parameters()}
        logits = torch.func.functional_call(self.classifier, reversed_weights, self.translate(seeds.detach(), targets))
        return 0.95 * triplet + 0.05 * cycle + 0.001 * (real_loss + functional.cross_entropy(logits, targets))

    def train_epoch(self, pairs: Tensor, batch_size: int, optimizer: torch.optim.Optimizer) -> None:
        for batch_pairs in pairs[torch.randperm(len(pairs))].split(batch_size):
            optimizer.zero_grad()
            self.compute_loss(batch_pairs).backward()
            optimizer.step()


def write_top_ten(
    model_file: Path, vector_file: Path, items: pd.DataFrame, query_file: Path, output_file: Path
) -> None:
    """Translates the exported item vectors and searches exactly with Faiss, in one batch per target category."""
    with safe_open(model_file, "np") as model:
        category_names = json.loads(model.metadata()["goeswith"])["features"]["categories"]
        parts = ("category", "hidden.weight", "hidden.bias", "output.weight", "output.bias")
        targets, hidden_weight, hidden_bias, output_weight, output_bias = (
            model.get_tensor(f"network.0.translator.{part}") for part in parts
        )
    vectors, ids = np.load(vector_file), pyarrow.array(items.id)
    queries = pd.read_csv(query_file, engine="pyarrow", dtype="category")
    seeds = pd.Index(items.id).get_indexer(queries.seed_id.cat.categories)[queries.seed_id.cat.codes]
    width, items_by_category, tables = vectors.shape[1], items.groupby("category").indices, []
    projected = SEED_SCALE * vectors @ hidden_weight[:width]
    for category, rows in queries.groupby("category", observed=True).indices.items():
        target, candidates = (
            targets[category_names.index(category) if category in category_names else -1],
            items_by_category[category],
        )
        translated = (
            np.maximum(projected[seeds[rows]] + (target @ hidden_weight[width:] + hidden_bias), 0) @ output_weight
            + output_bias
        )
        faiss.normalize_L2(translated)
        count = min(10, len(candidates))
        scores, indices = faiss.knn(translated, vectors[candidates], count, faiss.METRIC_INNER_PRODUCT)
        columns = [ids.take(seeds[rows].repeat(count)), pyarrow.repeat(category, scores.size)]
        columns += [np.tile(np.arange(1, count + 1), len(rows)), ids.take(candidates[indices.ravel()]), scores.ravel()]
        tables.append(pyarrow.table(columns, ["seed_id", "category", "rank", "item_id", "score"]))
    pyarrow.csv.write_csv(pyarrow.concat_tables(tables), output_file)
