"""Repeats the product's searches: the same card, the same beams at each step."""

import statistics
import time

import torch
from torch import Tensor

from . import features
from .network import Network
from .pack import Search


class Replay:
    """One search, with its inputs made beforehand so that only the network is timed."""

    def __init__(self, search: Search) -> None:
        self.expected = [step["scores"] for step in search["steps"]]
        self.card = features.words([search["card"]])
        self.steps = [
            (torch.tensor(step["parents"]), features.steps([[it] for it in step["beams"]], 0, past))
            for past, step in enumerate(search["steps"])
        ]

    @torch.inference_mode()
    def run(self, network: Network) -> list[Tensor]:
        context, cache, all_scores = network.encode(self.card), network.empty_cache(), []
        for past, (parents, steps) in enumerate(self.steps):
            scores, cache = network.decode(
                steps, network.positions[past:], context, cache.select(parents)
            )
            all_scores.append(scores)
        return all_scores

    def differences(self, network: Network) -> Tensor:
        """How far each of the product's log-probabilities is from this network's."""
        return torch.stack(
            [
                (scores[row, 0, column] - score).abs()
                for scores, expected in zip(self.run(network), self.expected, strict=True)
                for row, column, score in expected
            ]
        )

    def median_ms(self, network: Network, passes: int) -> float:
        times = []
        for _ in range(passes):
            start = time.perf_counter()
            self.run(network)
            times.append((time.perf_counter() - start) * 1000)
        return statistics.median(times)


def measure(network: Network, searches: list[Search], passes: int) -> dict[str, object]:
    replays = [Replay(search) for search in searches]
    # This pass is also the warm-up.
    difference = torch.cat([replay.differences(network) for replay in replays]).max().item()
    return {
        "ms": [replay.median_ms(network, passes) for replay in replays],
        "difference": difference,
    }
