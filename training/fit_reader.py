"""Tunes MiniLM to read replies, and writes `toader_service/language/model/fitted/`.

    pip install '.[fit]'
    python -m training.fit_reader [--passes N] [--spare FILE.tsv]

It learns from `replies/` and `patterns.toml` here, the benchmarks' `development.tsv`, and the
reader's own verb lists.
"""

import argparse
import random
import zlib
from dataclasses import astuple, fields
from pathlib import Path

import torch

from benchmarks.labelled import REPLIES, Labelled, read_labelled
from toader_service.language.model.encoder import load_model
from toader_service.language.model.opinion import FITTED
from training import descent, examples

SPARED = 8  # one in so many


def write_labelled(rows, path):
    lines = [[field.name for field in fields(Labelled)], *map(astuple, rows)]
    path.write_text("".join("\t".join(line) + "\n" for line in lines), "utf-8")


@torch.no_grad()
def report(network, rows):
    """The model's own score, without the rules."""
    spared = sorted(map(examples.observe, rows), key=lambda one: len(one.arrays["tokens"]))
    hits = {"kind": [], "verb": [], "target": []}
    for at in range(0, len(spared), descent.BATCH):
        given, labels = descent.batch_of(spared[at : at + descent.BATCH])
        for name, scores, weights in zip(hits, network(given), labels, strict=True):
            chosen = weights.gather(1, scores.argmax(1, keepdim=True))[:, 0]
            hits[name] += (chosen[weights.amax(1) > 0] > 0).tolist()
    return ", ".join(f"{name} {sum(got) / len(got):.1%}" for name, got in hits.items() if got)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--passes", type=int, default=8)
    parser.add_argument("--spare", type=Path, help="keep an eighth back, and write it to this file")
    options = parser.parse_args()
    model = load_model()
    if model is None:
        raise SystemExit("The weights can't be fitted without the model.")
    rows = read_labelled(Path(__file__).with_name("replies"))
    spared = [row for row in rows if options.spare and not zlib.crc32(row.text.encode()) % SPARED]
    if options.spare:
        write_labelled(spared, options.spare)
    unseen, dice = {row.text for row in spared}, random.Random(0)
    rows = [
        row for row in rows + read_labelled(REPLIES / "development.tsv") if row.text not in unseen
    ]
    passes = [examples.one_pass(rows, dice) for _ in range(options.passes)]
    print(f"{len(rows):,} replies, and {len(passes[0]):,} examples a pass", flush=True)
    for number, network in enumerate(descent.fit(model.weights, passes), 1):
        print(f"pass {number}", report(network, spared), flush=True)
    descent.save(network, passes[0][0], Path(str(FITTED)))


if __name__ == "__main__":
    main()
