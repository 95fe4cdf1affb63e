"""LDA beside tomotopy: speed, and held-out perplexity on real and on planted topics.

    cmake --build build -t bench-text_models
    REPEATS=1 python bench/topics.py FAKENEWSNET_FOLDER
"""

import sys
import tempfile
from pathlib import Path

import numpy as np
import tomotopy

from harness import compare, timed
from text_models import Floats, number_words, perplexity, read_articles, run_model, write_texts

SWEEPS = 150


def planted_texts(topics: int, vocabulary: int, count: int, seed: int) -> list[list[int]]:
    random = np.random.default_rng(seed)
    chances = random.dirichlet(np.full(vocabulary, 0.02), topics)
    mixes = random.dirichlet(np.full(topics, 0.1), count) @ chances
    return [random.choice(vocabulary, 100, p=mix).tolist() for mix in mixes]


def fit_tomotopy(texts: list[list[int]], topics: int, threads: int) -> tuple[float, Floats, Floats]:
    """The seconds of training alone, each word's chances, and the prior."""
    model = tomotopy.LDAModel(k=topics, seed=1)
    for text in texts:
        model.add_doc([str(word) for word in text])
    model.train(0, workers=threads)

    def train() -> "tomotopy.LDAModel":
        copy = model.copy()
        copy.train(SWEEPS, workers=threads)
        return copy

    seconds, fitted = timed(train)
    words = [int(word) for word in fitted.used_vocabs]
    chances = np.zeros((max(words) + 1, topics), dtype=np.float32)
    chances[words] = np.array([fitted.get_topic_word_dist(topic) for topic in range(topics)]).T
    return seconds, chances, fitted.alpha


def measure(texts: list[list[int]], topics: int, threads: int, folder: Path) -> list[float]:
    """Our seconds and perplexity, then tomotopy's. Every tenth text is held out."""
    training = [text for i, text in enumerate(texts) if i % 10 and text]
    seen = {word for text in training for word in text}
    held_out = [[word for word in text if word in seen] for text in texts[::10]]
    path = write_texts(folder / "texts", training)
    (seconds,), result = run_model("lda", folder / "out", threads, path, topics, SWEEPS)
    rows = result.reshape(-1, topics)
    peer_seconds, chances, prior = fit_tomotopy(training, topics, threads)
    ours, theirs = perplexity(rows[1:], rows[0], held_out), perplexity(chances, prior, held_out)
    return [seconds, ours, peer_seconds, theirs]


def report(job: str, runs: list[list[float]]) -> None:
    seconds, ours, peer_seconds, theirs = np.mean(runs, axis=0)
    compare(job, seconds, "tomotopy", peer_seconds)
    print(f"  perplexity: {ours:.1f} against {theirs:.1f}, {ours / theirs - 1:+.1%}")


def main() -> None:
    articles = number_words(read_articles(Path(sys.argv[1])))
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # Either sampler now and then merges two planted topics, so one corpus says little.
        planted = [measure(planted_texts(20, 2000, 1000, seed), 20, 1, folder) for seed in range(8)]
        report("20 planted topics, mean of 8 corpora", planted)
        for threads in (1, 2):
            job = f"{sum(map(len, articles))} words of articles, 100 topics, {threads} threads"
            report(job, [measure(articles, 100, threads, folder)])


if __name__ == "__main__":
    main()
