"""The coherence study and Doc2Vec beside gensim, and nearest sentences beside NumPy.

    cmake --build build -t reshare bench-text_models
    REPEATS=1 python bench/news.py FAKENEWSNET_FOLDER [coherence] [doc2vec] [nearest]
"""

import csv
import re
import sys
import tempfile
import time
from collections import Counter
from functools import partial
from itertools import cycle
from pathlib import Path

import numpy as np
from gensim.models import LdaModel
from gensim.models.doc2vec import Doc2Vec, TaggedDocument
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from harness import compare, reshare, timed
from text_models import Floats, number_words, perplexity, read_articles, run_model, write_texts

DIMENSIONS, EPOCHS, SWEEPS, PASSES = 20, 10, 60, 10
COHERENCE_ARTICLES = 800
TOPIC_COUNTS = (10, 20, 30, 40, 50, 100, 150, 200)


def unit(vectors: Floats) -> Floats:
    lengths = np.linalg.norm(vectors, axis=1, keepdims=True)
    return np.asarray(vectors / np.maximum(lengths, 1e-30), dtype=np.float32)


def same_article_share(vectors: Floats, article: NDArray[np.int64]) -> float:
    """How often a sentence's nearest other sentence is from its own article."""
    rows = np.arange(0, len(vectors), max(len(vectors) // 2000, 1))
    similarity = unit(vectors[rows]) @ unit(vectors).T
    similarity[np.arange(len(rows)), rows] = -2
    return float(np.mean(article[similarity.argmax(axis=1)] == article[rows]))


def bench_doc2vec(data: Path, folder: Path) -> None:
    split = [re.split(r"(?<=[.!?])\s+", text) for text in read_articles(data)]
    owner = {sentence: i for i, sentences in enumerate(split) for sentence in sentences}
    kept = [(words, i) for words, i in zip(number_words(list(owner)), owner.values()) if words]
    article = np.array([i for _, i in kept])
    path = write_texts(folder / "texts", [words for words, _ in kept])
    tagged = [TaggedDocument(list(map(str, words)), [i]) for i, (words, _) in enumerate(kept)]
    for threads in (1, 2):
        seconds, ours = run_model("doc2vec", folder / "out", threads, path, DIMENSIONS, EPOCHS)
        options = {"dm": 0, "vector_size": DIMENSIONS, "epochs": EPOCHS, "workers": threads}
        # From a file, gensim trains without holding Python's lock.
        peer_seconds, _ = timed(partial(Doc2Vec, corpus_file=str(path), **options))
        listed_seconds, model = timed(partial(Doc2Vec, tagged, **options))
        peer_seconds = min(peer_seconds, listed_seconds)
        job = f"Doc2Vec, {len(kept)} sentences, {threads} threads"
        compare(f"{job}, fitting", seconds[0], "gensim", peer_seconds)
        compare(f"{job}, fitting and inference", sum(seconds), "gensim's fitting", peer_seconds)
    share = same_article_share(ours.reshape(-1, DIMENSIONS), article)
    peer_share = same_article_share(model.dv.vectors, article)
    print(f"  nearest sentence is in the same article: {share:.1%} against {peer_share:.1%}")


def numpy_nearest(sources: Floats, queries: Floats, block: int) -> Floats:
    """Each query's best similarity, in blocks whose products stay in the cache."""
    best = np.full(len(queries), -2, dtype=np.float32)
    for first in range(0, len(sources), block):
        columns = np.ascontiguousarray(sources[first:first + block].T)
        for start in range(0, len(queries), 256):
            products = queries[start:start + 256] @ columns
            found = products[np.arange(len(products)), products.argmax(axis=1)]
            np.maximum(best[start:start + 256], found, out=best[start:start + 256])
    return best


def bench_nearest(_: Path, folder: Path) -> None:
    random = np.random.default_rng(1)
    for count, dimensions, asked in ((500_000, 20, 4096), (50_000, 768, 1024)):
        sources = unit(random.standard_normal((count, dimensions), dtype=np.float32))
        queries = unit(random.standard_normal((asked, dimensions), dtype=np.float32))
        paths = folder / "sources.npy", folder / "queries.npy"
        np.save(paths[0], sources)
        np.save(paths[1], queries)
        for threads in (1, 2):
            (seconds,), found = run_model("nearest", folder / "out", threads, *paths)
            with threadpool_limits(threads):
                peer_seconds, best = min(
                    (timed(lambda: numpy_nearest(sources, queries, size)) for size in (1024, 8192)),
                    key=lambda pair: pair[0],
                )
            assert np.allclose(found[1::2], best, atol=1e-5), "the neighbours differ"
            job = f"nearest of {count} sources, {dimensions} dimensions, {threads} threads"
            compare(job, seconds, "NumPy", peer_seconds)


def gensim_study(training: list[list[int]], texts: list[list[int]]) -> list[LdaModel]:
    """Fits each model, and infers the topics of two parts of every article."""
    bags = [list(Counter(text).items()) for text in training]
    parts = [list(Counter(part).items()) for text in texts for part in (text[:50], text[50:])]
    models = [LdaModel(bags, count, passes=PASSES, eval_every=None, random_state=1)
              for count in TOPIC_COUNTS]
    for model in models:
        model.inference(parts)
    return models


def bench_coherence(data: Path, folder: Path) -> None:
    """The whole command beside gensim's models alone, which get the words ready numbered."""
    articles = read_articles(data)[:COHERENCE_ARTICLES]
    table = folder / "articles.csv"
    with table.open("w") as file:
        labelled = zip(articles, cycle(("fake", "real")))
        csv.writer(file).writerows([("text", "label"), *labelled])
    texts = number_words(articles)
    training = [text for i, text in enumerate(texts) if i % 10]
    seen = {word for text in training for word in text}
    held_out = [[word for word in text if word in seen] for text in texts[::10]]
    path = write_texts(folder / "texts", training)
    seconds = reshare("news", "coherence", table, "--threads", 1).seconds
    with threadpool_limits(1):
        start = time.perf_counter()
        models = gensim_study(training, texts)
        peer_seconds = time.perf_counter() - start
    compare(f"coherence study, {len(articles)} articles", seconds, "gensim", peer_seconds)
    for count, model in zip(TOPIC_COUNTS, models):
        rows = run_model("lda", folder / "out", 1, path, count, SWEEPS)[1].reshape(-1, count)
        ours = perplexity(rows[1:], rows[0], held_out)
        theirs = perplexity(model.get_topics().T, model.alpha, held_out)
        print(f"  perplexity with {count} topics: {ours:.0f} against {theirs:.0f}")


def main() -> None:
    jobs = {"coherence": bench_coherence, "doc2vec": bench_doc2vec, "nearest": bench_nearest}
    with tempfile.TemporaryDirectory() as folder:
        for name in sys.argv[2:] or jobs:
            jobs[name](Path(sys.argv[1]), Path(folder))


if __name__ == "__main__":
    main()
