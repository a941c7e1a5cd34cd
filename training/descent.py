"""Fits the encoder and the head to examples, and saves them."""

import random

import numpy as np
import torch
from torch import nn

from toader_service.language.model.head import NEVER
from training.encoder import Encoder
from training.head import Head

BATCH = 48
RATES = {"thin": 9e-4, "tags": 4e-4, "head": 1.5e-3}
# The share of tags withheld. The lists were written with many of these replies in sight, and will
# know less of new ones.
WITHHELD = {"verbs": 0.25, "roles": 0.1}
RESUMING = 0.3  # of those rates
SMOOTHING = 0.03
SHARES = {"spans": 1.0, "gist": 1.0}  # of the loss, beside the classes' 1 each


class Network(nn.Module):
    def __init__(self, path, sample):
        super().__init__()
        self.encoder, self.head = Encoder(path), Head(sample.arrays["facts"].shape[1])

    def forward(self, given):
        return self.head(self.encoder(given), given)

    def taught(self):
        head = {f"head.{name}": x.half().numpy() for name, x in self.head.state_dict().items()}
        return self.encoder.taught() | head

    def resume(self, taught):
        self.encoder.resume(taught)
        head = {name[5:]: torch.tensor(x) for name, x in taught.items() if name[:5] == "head."}
        self.head.load_state_dict(head, strict=False)


def _stacked(arrays):
    batch = np.zeros((len(arrays), *np.max([a.shape for a in arrays], axis=0)), arrays[0].dtype)
    for row, array in enumerate(arrays):
        batch[(row, *map(slice, array.shape))] = array
    return torch.from_numpy(batch)


def batch_of(examples):
    """The arrays that are given, and the labels."""
    return tuple(
        {name: _stacked([one[name] for one in rows]) for name in rows[0]}
        for rows in ([one.arrays for one in examples], [one.labels for one in examples])
    )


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
    *classes, spans, gists = network(given)
    total = 0
    for name, scores in zip(("kind", "verb", "target", "aim"), classes, strict=True):
        weights, odds, possible = labels[name], scores.log_softmax(2), scores > NEVER / 2
        fair, best = ((odds + NEVER * (weights < least)).logsumexp(2) for least in (1, 2))
        spread = (odds * possible).sum(2) / possible.sum(2).clamp(min=1)
        known, ranked = weights.amax(2) > 0, weights.amax(2) > 1
        each = (0.7 * fair + SMOOTHING * spread) * known + 0.3 * best * ranked
        total -= (each.sum(1) / known.sum(1).clamp(min=1).sqrt()).mean()
    marked = labels["spans"]
    each = (spans.log_softmax(2) * marked).sum((1, 2)) / marked.sum((1, 2)).clamp(min=1).sqrt()
    taught = labels["gist"].any(1)
    missed = (1 - (gists[:, 0] * labels["gist"]).sum(1)) * taught
    return total - SHARES["spans"] * each.mean() + SHARES["gist"] * missed.mean()


def fit(path, epochs, start=None):
    """`epochs` holds the examples of each pass. Yields the network after each."""
    torch.manual_seed(0)
    dice, network = random.Random(0), Network(path, epochs[0][0])
    if start:
        network.resume(start)
    groups = {
        "thin": network.encoder.layers.parameters(),
        "tags": [network.encoder.verbs, network.encoder.roles],
        "head": network.head.parameters(),
    }
    optimiser = torch.optim.AdamW([{"params": group} for group in groups.values()], fused=True)
    passes = [_batches(examples, dice) for examples in epochs]
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser,
        [RATES[name] * (RESUMING if start else 1) for name in groups],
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
