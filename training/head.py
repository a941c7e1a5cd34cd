"""`language/model/head.py` in PyTorch, for batches."""

import torch
from torch import nn
from torch.nn import functional

from toader_service.language.model.clues import AIMS_OR_PLAIN, KINDS, SPANS, VERB_TAGS, VERBS
from toader_service.language.model.head import NEVER
from training.encoder import WIDTH


class Head(nn.Module):
    def __init__(self, facts):
        super().__init__()
        self.attention = nn.Linear(WIDTH, 3)  # for the kind, the verb and the target
        self.kind, self.verb = (nn.Linear(2 * WIDTH, len(answers)) for answers in (KINDS, VERBS))
        self.asking, self.answering = nn.Linear(WIDTH, 32), nn.Linear(WIDTH, 32)
        self.wanted = nn.Linear(2 * WIDTH, 1 + facts)  # no target, or one of which a fact is true
        self.span, self.gist = nn.Linear(WIDTH, len(SPANS)), nn.Linear(WIDTH, WIDTH)
        self.heed, self.aim = nn.Linear(WIDTH, 1), nn.Linear(3 * WIDTH, len(AIMS_OR_PLAIN))
        nn.init.eye_(self.gist.weight)
        self.trust = nn.Parameter(torch.tensor([3.0, 6.0, 6.0]))

    def forward(self, states, given):
        """Scores for kinds, verbs, targets, aims and spans, and the gists."""
        parts, things = given["parts"].float(), given["things"]
        attention = self.attention(states).permute(2, 0, 1)[:, :, None] + NEVER * (1 - parts)
        on_kind, on_verb = attention[:2].softmax(3)
        means = parts @ states / parts.sum(2, keepdim=True).clamp(min=1)
        of_kind = torch.cat([states[:, :1].expand_as(means), on_kind @ states], 2)
        of_verb = torch.cat([means, on_verb @ states], 2)
        on_aim = (self.heed(states).transpose(1, 2) + NEVER * (1 - parts)).softmax(2)
        listed = torch.eye(len(VERB_TAGS))[given["verbs"], -len(VERBS) :]
        alike = functional.normalize(states, dim=2) @ things.transpose(1, 2)
        learnt = self.asking(states) @ self.answering(things).transpose(1, 2)
        by_token = self.trust[1] * given["naming"] + self.trust[2] * alike + learnt
        fits = (attention[2][..., None] + by_token[:, None]).logsumexp(2)
        wanted = self.wanted(of_verb)
        fits = fits + wanted[..., 1:] @ given["facts"].transpose(1, 2)
        fits = fits + NEVER * ~things.any(2)[:, None]
        return (
            self.kind(of_kind),
            self.verb(of_verb) + self.trust[0] * on_verb @ listed,
            torch.cat([wanted[..., :1] + 6, fits], 2),
            self.aim(torch.cat([of_verb, on_aim @ states], 2)),
            self.span(states),
            functional.normalize(self.gist(means), dim=2),
        )
