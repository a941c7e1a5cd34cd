"""Tunes MiniLM to read clauses, and writes `toader_service/language/model/tuning.npz`.

    pip install '.[fit]'
    python -m training.fit_encoder --real FOLDER [--passes N] [--resume]

Run `training.fit_scorer` afterwards.
"""

import argparse
import random
from pathlib import Path

import numpy as np
import torch

from benchmarks.labelled import eighth
from toader_service.language.model import downloads
from toader_service.language.model.prepared import TUNING
from training import descent, examples, sources, variations


@torch.no_grad()
def report(network, spared):
    """The model's own score, without the rules."""
    hits = {"kind": [], "verb": [], "target": [], "aim": [], "spans": [], "gist": []}
    for at in range(0, len(spared), descent.BATCH):
        given, labels = descent.batch_of(spared[at : at + descent.BATCH])
        *classes, gists = network(given)
        for name, scores in zip(hits, classes, strict=False):
            chosen = labels[name].gather(2, scores.argmax(2, keepdim=True))[..., 0]
            hits[name] += (chosen[labels[name].amax(2) > 0] > 0).tolist()
        hits["gist"] += (gists[:, 0] * labels["gist"]).sum(1)[labels["gist"].any(1)].tolist()
    return ", ".join(f"{name} {sum(got) / len(got):.1%}" for name, got in hits.items())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--real", type=Path, required=True, help="the folder of real text")
    parser.add_argument("--passes", type=int, default=10)
    parser.add_argument("--resume", action="store_true", help="go on from the present tuning")
    options = parser.parse_args()
    if reason := downloads.fetch(progress=True):
        raise SystemExit(f"The model could not be had ({reason}).")
    labelled, dice = sources.written() + sources.real(options.real), random.Random(0)
    rows = [row for row in labelled if eighth(row.reply) > 0]
    spared = [row for row in labelled if eighth(row.reply) == 0 and examples.clauses_of(row)]
    spared = [examples.observe(row, with_gist=True) for row in spared[::2]]
    spared.sort(key=lambda one: len(one.arrays["tokens"]))
    passes = [variations.one_pass(rows, dice) for _ in range(options.passes)]
    tokens = sum(len(one.arrays["tokens"]) for one in passes[0])
    print(f"{len(rows):,} replies; a pass is {len(passes[0]):,} of {tokens:,} tokens", flush=True)
    start = dict(np.load(TUNING)) if options.resume else None
    for number, network in enumerate(descent.fit(downloads.find()[0], passes, start), 1):
        print(f"pass {number}", report(network, spared), flush=True)
        np.savez_compressed(TUNING, **network.taught())


if __name__ == "__main__":
    main()
