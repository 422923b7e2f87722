"""LightGCN (He et al., SIGIR 2020) on the graph of diseases and lncRNAs, with NumPy and SciPy.

lncast calls it as: python lightgcn.py [OPTIONS] INPUT_FOLDER SCORES.parquet
"""

import argparse
from pathlib import Path

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from scipy import sparse

Array = NDArray[np.float64]
Indices = NDArray[np.intp]


def propagate(graph: sparse.csr_array, vectors: Array, layers: int) -> Array:
    """The mean over all layers. The graph is symmetric, so this carries gradients back too."""
    total = layer = vectors
    for _ in range(layers):
        layer = graph @ layer
        total = total + layer
    return total / (layers + 1)


def embed(diseases: Indices, lncrnas: Indices, pool: Indices, options: argparse.Namespace) -> Array:
    """Minimises the BPR loss with Adam, setting each pair against a random lncRNA of `pool`."""
    nodes, pairs, random = int(pool[-1]) + 1, len(diseases), np.random.default_rng(0)
    edges = sparse.csr_array((np.ones(pairs), (diseases, lncrnas)), shape=(nodes, nodes))
    scale = sparse.diags_array(np.maximum((edges + edges.T).sum(axis=1), 1) ** -0.5)
    graph = sparse.csr_array(scale @ (edges + edges.T) @ scale)
    vectors: Array = random.normal(0, 0.1, (nodes, options.size))
    mean, square = np.zeros_like(vectors), np.zeros_like(vectors)
    for step in range(1, options.epochs + 1):
        final, others = propagate(graph, vectors, options.layers), random.choice(pool, pairs)
        margins = np.sum(final[diseases] * (final[lncrnas] - final[others]), axis=1)
        slopes = -1 / (1 + np.exp(margins)) / pairs
        cells = (np.tile(diseases, 2), np.concatenate([lncrnas, others]))
        pulls = sparse.csr_array((np.concatenate([slopes, -slopes]), cells), shape=graph.shape)
        uses = np.bincount(np.concatenate([diseases, lncrnas, others]), minlength=nodes)
        gradient = propagate(graph, (pulls + pulls.T) @ final, options.layers)
        gradient += options.decay * uses[:, None] * vectors / pairs
        mean, square = 0.9 * mean + 0.1 * gradient, 0.999 * square + 0.001 * gradient**2
        spread = np.sqrt(square / (1 - 0.999**step)) + 1e-8
        vectors = vectors - options.rate * mean / (1 - 0.9**step) / spread
    return propagate(graph, vectors, options.layers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    defaults = {"size": 64, "layers": 3, "epochs": 100, "rate": 0.01, "decay": 1e-4}
    for name, default in defaults.items():
        parser.add_argument(f"--{name}", type=type(default), default=default)
    parser.add_argument("folder", type=Path)
    parser.add_argument("scores", type=Path)
    options = parser.parse_args()

    names = pd.read_parquet(options.folder / "scored-names.parquet")
    diseases = pd.Index(names["name"][names["kind"] == "disease"], name="disease")
    lncrnas = pd.Index(names["name"][names["kind"] == "lncrna"], name="lncrna")
    pairs = pd.read_parquet(options.folder / "training.parquet")
    pairs = pairs.drop_duplicates(["disease", "lncrna"])
    first = len(diseases)
    final = embed(
        diseases.get_indexer(pd.Index(pairs["disease"])),
        first + lncrnas.get_indexer(pd.Index(pairs["lncrna"])),
        first + np.arange(len(lncrnas)),
        options,
    )
    scores = pd.MultiIndex.from_product([diseases, lncrnas]).to_frame(index=False)
    scores["score"] = (final[:first] @ final[first:].T).ravel()
    scores.to_parquet(options.scores, index=False)


if __name__ == "__main__":
    main()
