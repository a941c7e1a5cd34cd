"""Turns the vectors of a reply's tokens into scores for its kind, its verb and its target."""

import torch
from torch import nn
from torch.nn import functional

from toader_service.language.model.clues import KINDS, VERB_TAGS, VERBS
from training.encoder import WIDTH

NEVER = -60.0  # added to the score of what does not count


class Head(nn.Module):
    def __init__(self, facts):
        super().__init__()
        self.attention = nn.Linear(WIDTH, 3)  # for the kind, the verb and the target
        self.kind, self.verb = (nn.Linear(2 * WIDTH, len(answers)) for answers in (KINDS, VERBS))
        self.asking, self.answering = nn.Linear(WIDTH, 32), nn.Linear(WIDTH, 32)
        self.wanted = nn.Linear(2 * WIDTH, 1 + facts)  # no target, or one of which a fact is true
        self.trust = nn.Parameter(torch.tensor([3.0, 6.0, 6.0]))
        self.register_buffer("listed", torch.eye(len(VERB_TAGS))[:, -len(VERBS) :].contiguous())

    def forward(self, states, verbs, naming, meanings, facts, padding=0):
        """The first target is nothing. `padding` is 1 for each token that only fills the batch."""
        attention = self.attention(states) + NEVER * padding
        shares = attention[:, :, :2].softmax(1).transpose(1, 2)
        pooled = shares @ states
        of_kind, of_verb = (torch.cat([states[:, 0], pooled[:, n]], 1) for n in range(2))
        listed = (shares[:, 1:] @ self.listed[verbs])[:, 0]
        # A thing scores by the word that best names or describes it, and by suiting what is asked.
        alike = functional.normalize(states, dim=2) @ meanings.transpose(1, 2)
        learnt = self.asking(states) @ self.answering(meanings).transpose(1, 2)
        fits = attention[:, :, 2:] + self.trust[1] * naming + self.trust[2] * alike + learnt
        wanted = self.wanted(of_verb)
        things = fits.logsumexp(1) + (facts @ wanted[:, 1:, None])[..., 0]
        targets = torch.cat([wanted[:, :1] + 6, things], 1)
        return self.kind(of_kind), self.verb(of_verb) + self.trust[0] * listed, targets


class Probabilities(nn.Module):
    """The head as it is shipped."""

    def __init__(self, head):
        super().__init__()
        self.head = head

    def forward(self, *arrays):
        return tuple(scores.softmax(1) for scores in self.head(*arrays))
