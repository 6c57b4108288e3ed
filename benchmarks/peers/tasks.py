"""What gensim and fastText are timed on. This file runs in their Python, and prints seconds."""

import json
import sys
import time
from pathlib import Path

import fasttext
import numpy as np
from gensim.models import KeyedVectors, Word2Vec


def gensim(lines: str, keys: str, out: str, threads: int, settings: dict) -> float:
    """Train SGNS from a `corpus_file`, its fastest way. The vocabulary is built beforehand."""
    peer = Word2Vec(
        sg=1,
        min_count=1,
        workers=threads,
        vector_size=settings["dimensions"],
        negative=settings["negatives"],
        sample=settings["subsampling"],
        alpha=settings["rate"],
    )
    peer.build_vocab(corpus_file=lines)
    start = time.perf_counter()
    peer.train(corpus_file=lines, total_words=peer.corpus_total_words, epochs=settings["epochs"])
    seconds = time.perf_counter() - start
    np.save(out, [peer.wv.get_mean_vector([key], None, False) for key in _listed(keys)])
    return seconds


def fast_text(lines: str, keys: str, out: str, threads: int, settings: dict) -> float:
    """Train SGNS without subwords."""
    start = time.perf_counter()
    peer = fasttext.train_unsupervised(
        lines,
        minCount=1,
        maxn=0,
        verbose=0,
        thread=threads,
        dim=settings["dimensions"],
        neg=settings["negatives"],
        t=settings["subsampling"],
        lr=settings["rate"],
        epoch=settings["epochs"],
    )
    seconds = time.perf_counter() - start
    np.save(out, [peer[key] for key in _listed(keys)])
    return seconds


def most_similar(vectors: str, queries: str, out: str, k: int, repeats: int) -> float:
    """Find each query's nearest vectors, and save their cosines."""
    keyed, asked, times = _keyed(np.load(vectors)), np.load(queries), []
    for _ in range(repeats):
        start = time.perf_counter()
        found = [[cosine for _, cosine in keyed.most_similar([each], topn=k)] for each in asked]
        times.append(time.perf_counter() - start)
    np.save(out, found)
    return min(times)


def keep(vectors: str, out: str) -> float:
    """Save vectors in gensim's own format, from which it can be timed on writing them."""
    start = time.perf_counter()
    _keyed(np.load(vectors)).save(out)
    return time.perf_counter() - start


def _keyed(vectors: np.ndarray) -> KeyedVectors:
    keyed = KeyedVectors(vectors.shape[1])
    keyed.add_vectors([f"word{row}" for row in range(len(vectors))], vectors)
    return keyed


def _listed(path: str) -> list[str]:
    return json.loads(Path(path).read_bytes())


if __name__ == "__main__":
    print(globals()[sys.argv[1]](**json.loads(sys.argv[2])))
