"""Fits the encoder and the head to examples, and saves them."""

import random

import numpy as np
import torch
from torch import nn

from toader_service.language.model.opinion import HEAD_INPUTS
from training.encoder import Encoder
from training.head import NEVER, Head, Probabilities

BATCH = 48
RATES = {"thin": 1.1e-3, "tags": 5e-4, "head": 1.5e-3}
# The share of tags withheld. The lists were written with many of these replies in sight, and will
# know less of new ones.
WITHHELD = {"verbs": 0.25, "roles": 0.1}
SMOOTHING = 0.04


class Network(nn.Module):
    def __init__(self, path, sample):
        super().__init__()
        self.encoder, self.head = Encoder(path), Head(sample.arrays["facts"].shape[1])

    def forward(self, given):
        given = given | {"states": self.encoder(given)}
        padding = (given["tokens"] == 0)[..., None]
        kinds, verbs, targets = self.head(*(given[name] for name in HEAD_INPUTS), padding)
        missing = nn.functional.pad(~given["meanings"].any(2), (1, 0))
        return kinds, verbs, targets + NEVER * missing


def _stacked(arrays):
    batch = np.zeros((len(arrays), *np.max([a.shape for a in arrays], axis=0)), arrays[0].dtype)
    for row, array in enumerate(arrays):
        batch[(row, *map(slice, array.shape))] = array
    return torch.from_numpy(batch)


def batch_of(examples):
    given = {name: _stacked([one.arrays[name] for one in examples]) for name in examples[0].arrays}
    return given, [_stacked([one.labels[n] for one in examples]) for n in range(3)]


def _batches(examples, dice):
    """Replies of about one length go together, since padding costs as much as words."""
    ordered = sorted(examples, key=lambda one: len(one.arrays["tokens"]) + 2 * dice.random())
    batches = [ordered[at : at + BATCH] for at in range(0, len(ordered), BATCH)]
    return dice.sample(batches, len(batches))


def _loss(network, examples):
    given, labels = batch_of(examples)
    for name, share in WITHHELD.items():
        given[name] *= torch.rand(len(examples), 1) > share
    given["naming"] *= given["roles"].any(1)[:, None, None]
    total = 0
    for scores, weights in zip(network(given), labels, strict=True):
        odds, possible = scores.log_softmax(1), scores > NEVER / 2
        fair, best = ((odds + NEVER * (weights < least)).logsumexp(1) for least in (1, 2))
        spread = (odds * possible).sum(1) / possible.sum(1)
        known, ranked = weights.amax(1) > 0, weights.amax(1) > 1
        total -= ((0.7 * fair + SMOOTHING * spread) * known + 0.3 * best * ranked).mean()
    return total


def fit(path, epochs):
    """`epochs` holds the examples of each pass. Yields the network after each."""
    torch.manual_seed(0)
    dice, network = random.Random(0), Network(path, epochs[0][0])
    groups = {
        "thin": network.encoder.layers.parameters(),
        "tags": [network.encoder.verbs, network.encoder.roles],
        "head": network.head.parameters(),
    }
    optimiser = torch.optim.AdamW([{"params": group} for group in groups.values()], fused=True)
    passes = [_batches(examples, dice) for examples in epochs]
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser,
        [RATES[name] for name in groups],
        sum(map(len, passes)),
        pct_start=0.08,
        anneal_strategy="linear",
        cycle_momentum=False,
    )
    for batches in passes:
        network.train()
        for batch in batches:
            optimiser.zero_grad()
            _loss(network, batch).backward()
            nn.utils.clip_grad_norm_(network.parameters(), 1, foreach=True)
            optimiser.step()
            schedule.step()
        yield network.eval()


def save(network, sample, folder):
    np.savez_compressed(folder / "tuning.npz", **network.encoder.taught())
    given = batch_of([sample])[0]
    given["states"] = network.encoder(given).detach()
    by_token, by_thing = {1: "tokens"}, {1: "things"}
    axes = (by_token, by_token, {1: "tokens", 2: "things"}, by_thing, by_thing)
    torch.onnx.export(
        Probabilities(network.head).eval(),
        tuple(given[name] for name in HEAD_INPUTS),
        folder / "head.onnx",
        input_names=list(HEAD_INPUTS),
        dynamic_axes=dict(zip(HEAD_INPUTS, axes, strict=True)),
        dynamo=False,
    )
