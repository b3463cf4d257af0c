"""The sub-layers of `reference/layers.rs`. Projections of one input share one matrix."""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from .pack import Config


class Projection(nn.Linear):
    """The weights file's matrices called `parts`, side by side."""

    def __init__(self, inputs: int, outputs: int, *parts: str) -> None:
        super().__init__(inputs, outputs * len(parts), bias=False)
        self.parts = parts


class Table(nn.Embedding):
    """An embedding that is stored small and scaled up."""

    def forward(self, ids: Tensor) -> Tensor:
        return super().forward(ids) * math.sqrt(self.embedding_dim)


class Spelling(nn.Module):
    """A fixed number of characters or labels, side by side through one layer."""

    def __init__(self, count: int, length: int, config: Config) -> None:
        super().__init__()
        self.labels = Table(count, config.label_width)
        self.mix = Projection(length * config.label_width, config.width, "mix")

    def forward(self, ids: Tensor) -> Tensor:
        return self.mix(self.labels(ids).flatten(-2))


class Memory(NamedTuple):
    """What an attention layer reads: `[batch, head, position, width / heads]` twice."""

    keys: Tensor
    values: Tensor

    def after(self, past: "Memory | None") -> "Memory":
        if past is None:
            return self
        return Memory(
            torch.cat([past.keys, self.keys], 2), torch.cat([past.values, self.values], 2)
        )


def by_head(x: Tensor, heads: int) -> Tensor:
    return x.unflatten(-1, (heads, -1)).transpose(1, 2)


def attend(queries: Tensor, memory: Memory, mask: Tensor | None, causal: bool) -> Tensor:
    """Fused attention, from and to `[batch, position, width]`."""
    read = functional.scaled_dot_product_attention(
        by_head(queries, memory.keys.shape[1]), *memory, attn_mask=mask, is_causal=causal
    )
    return read.transpose(1, 2).flatten(2)


class SubLayer(nn.Module):
    """Normalises its input, and adds its result to that input."""

    def __init__(self, config: Config) -> None:
        super().__init__()
        self.heads = config.heads
        self.attend = attend  # The export puts its own in.
        self.norm = nn.LayerNorm(config.width)
        self.out = Projection(config.width, config.width, "out")
        self.dropout = nn.Dropout()

    def add(self, x: Tensor, result: Tensor) -> Tensor:
        result = self.out(result)
        return x + (self.dropout(result) if self.training else result)


class SelfAttention(SubLayer):
    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.project = Projection(config.width, config.width, "query", "key", "value")

    def forward(
        self, x: Tensor, mask: Tensor | None, causal: bool = False, past: Memory | None = None
    ) -> tuple[Tensor, Memory]:
        queries, keys, values = self.project(self.norm(x)).chunk(3, -1)
        memory = Memory(by_head(keys, self.heads), by_head(values, self.heads)).after(past)
        return self.add(x, self.attend(queries, memory, mask, causal)), memory


class Attention(SubLayer):
    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.query = Projection(config.width, config.width, "query")
        self.project = Projection(config.width, config.width, "key", "value")

    def memory(self, states: Tensor) -> Memory:
        keys, values = self.project(states).chunk(2, -1)
        return Memory(by_head(keys, self.heads), by_head(values, self.heads))

    def forward(
        self, x: Tensor, memory: Memory, mask: Tensor | None, causal: bool = False
    ) -> Tensor:
        return self.add(x, self.attend(self.query(self.norm(x)), memory, mask, causal))

    def shared(self, x: Tensor, memory: Memory, mask: Tensor | None, beams: bool) -> Tensor:
        """With `beams`, the rows of `x` share one memory, as the positions of a single row."""
        if not beams:
            return self(x, memory, mask)
        width = x.shape[-1]
        return self(x.reshape(1, -1, width), memory, None).reshape(-1, 1, width)


class Gate(SubLayer):
    """Each head weighs a state against a side vector."""

    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.project = Projection(config.width, config.width, "query", "key", "value")
        self.project_side = Projection(config.width, config.width, "side_key", "side_value")

    def forward(self, x: Tensor, side: Tensor) -> Tensor:
        size = x.shape[-1] // self.heads
        query, key, value = self.project(self.norm(x)).unflatten(-1, (-1, size)).chunk(3, -2)
        side_key, side_value = self.project_side(side).unflatten(-1, (-1, size)).chunk(2, -2)
        share = torch.sigmoid((query * (key - side_key)).sum(-1, keepdim=True) / math.sqrt(size))
        return self.add(x, (side_value + (value - side_value) * share).flatten(-2))


class Convolution(SubLayer):
    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.kernel = Projection(3 * config.width, config.width, "kernel")

    def forward(
        self, x: Tensor, windows: Tensor, past: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """`windows`, `[batch, position, 3]`, index the flattened states, `past` included."""
        states = self.norm(x) if past is None else torch.cat([past, self.norm(x)], 1)
        picked = functional.embedding(windows, states.reshape(-1, x.shape[-1]))
        return self.add(x, functional.gelu(self.kernel(picked.flatten(-2)))), states


class FeedForward(SubLayer):
    def __init__(self, config: Config) -> None:
        super().__init__(config)
        self.up = Projection(config.width, config.hidden, "up")
        self.out = Projection(config.hidden, config.width, "down")

    def forward(self, x: Tensor) -> Tensor:
        return self.add(x, functional.gelu(self.up(self.norm(x))))
