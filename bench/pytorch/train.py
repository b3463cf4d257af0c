"""Training steps on the product's batches: forward, backward, clipping and AdamW."""

import time

import torch
from torch import Tensor, nn
from torch.nn import functional

from . import features
from .network import Feedback, Network
from .pack import Example, Training

IGNORED = -100
PART_SIZES = (8, 16, 64)
"""Small parts hold less padding and large ones make fewer calls, so the best size is found by trial."""


class Part:
    """Examples padded to one length. Either all have feedback, or none."""

    def __init__(self, examples: list[Example]) -> None:
        self.card = features.words([it["card"] for it in examples])
        length = self.card.ids.shape[1]
        self.steps = features.steps([it["steps"] for it in examples], length)
        columns = [torch.tensor(it["columns"]) for it in examples]
        self.columns = nn.utils.rnn.pad_sequence(columns, batch_first=True, padding_value=IGNORED)
        self.actions = sum(map(len, columns))
        self.feedback = None
        if examples[0]["test_info"]:
            test_info = features.words([it["test_info"] for it in examples])
            last = [it["last_program"] for it in examples]
            taken = features.taken(features.padded(last), length)
            self.feedback = Feedback(test_info, taken, features.line(last))

    def loss(self, network: Network) -> Tensor:
        context = network.encode(self.card, self.feedback)
        scores, _ = network.decode(self.steps, network.positions, context)
        return functional.nll_loss(
            scores.flatten(0, 1), self.columns.flatten(), ignore_index=IGNORED, reduction="sum"
        )


def split(batch: list[Example], size: int) -> list[Part]:
    """Parts of similar length."""
    parts: list[Part] = []
    for has_feedback in (True, False):
        group = [it for it in batch if bool(it["test_info"]) == has_feedback]
        group.sort(key=lambda it: len(it["steps"]))
        parts.extend(Part(group[at : at + size]) for at in range(0, len(group), size))
    return parts


def relative_difference(network: Network, training: Training) -> float:
    """From the product's loss and gradient norm, whichever is further off."""
    loss = sum(part.loss(network) for part in split(training["batches"][0], PART_SIZES[0]))
    torch.autograd.backward(loss)
    norm = nn.utils.get_total_norm([it.grad for it in network.parameters() if it.grad is not None])
    expected = torch.tensor([training["loss"], training["gradient_norm"]])
    # Trained weights have a loss near zero, which is mostly rounding.
    return float(((torch.stack([loss.detach(), norm]) - expected).abs() / (1 + expected)).max())


def measure(network: Network, training: Training) -> dict[str, object]:
    difference = relative_difference(network, training)
    network.train()
    for module in network.modules():
        if isinstance(module, nn.Dropout):
            module.p = training["dropout"]
    optimiser = torch.optim.AdamW(network.parameters(), 1e-4, (0.9, 0.98), fused=True)

    def step_ms(parts: list[Part]) -> float:
        start = time.perf_counter()
        optimiser.zero_grad()
        actions = sum(part.actions for part in parts)
        for part in parts:
            (part.loss(network) / actions).backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0, foreach=True)
        optimiser.step()
        return (time.perf_counter() - start) * 1000

    def trial(size: int) -> float:
        return sum(step_ms(split(batch, size)) for batch in training["batches"][:3])

    trial(PART_SIZES[0])  # The warm-up.
    size = min(PART_SIZES, key=trial)
    times = [step_ms(split(batch, size)) for batch in training["batches"]]
    return {"ms": times, "difference": difference}
