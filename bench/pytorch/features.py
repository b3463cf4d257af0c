"""The network's inputs as tensors, from the pack's rows of numbers."""

from collections.abc import Sequence
from typing import NamedTuple

import torch
from torch import Tensor

from .pack import Rows

SPELLING = 10
DEFINITION = 6
PATH = 10


class Line(NamedTuple):
    """The layout of a batch of sequences."""

    windows: Tensor
    """Each item and its neighbours, as indices into the flattened batch."""
    mask: Tensor | None
    """`[batch, 1, 1, position]`, false for padding, if there is any."""


class Words(NamedTuple):
    ids: Tensor
    roles: Tensor
    spellings: Tensor
    line: Line


class Taken(NamedTuple):
    ids: Tensor
    tokens: Tensor
    """The token that each action copied, as an index into the flattened cards."""


class Steps(NamedTuple):
    previous: Taken
    depths: Tensor
    family: Tensor
    """Each step, its parent and its grandparent, as indices into the flattened states."""
    definitions: Tensor
    paths: Tensor


def padded(batch: Sequence[Rows]) -> Tensor:
    """Short sequences repeat their last item, so that every index stays valid."""
    length = max(map(len, batch))
    return torch.tensor([[*rows, *[rows[-1]] * (length - len(rows))] for rows in batch]).int()


def starts(count: int, length: int) -> Tensor:
    return torch.arange(count, dtype=torch.int32)[:, None] * length


def line(batch: Sequence[Rows]) -> Line:
    lengths = torch.tensor([len(rows) for rows in batch], dtype=torch.int32)[:, None]
    length = max(map(len, batch))
    at = torch.arange(length, dtype=torch.int32)
    windows = torch.stack(
        [(at + shift).clamp(min=0).minimum(lengths - 1) for shift in (-1, 0, 1)], 2
    )
    mask = (at < lengths)[:, None, None]
    return Line(windows + starts(len(batch), length)[..., None], None if mask.all() else mask)


def words(batch: Sequence[Rows]) -> Words:
    """A row is: id, role, spelling."""
    table = padded(batch)
    return Words(table[..., 0], table[..., 1], table[..., 2:], line(batch))


def taken(table: Tensor, card_length: int) -> Taken:
    """A row starts: id, token. `card_length` is 0 if all share one card."""
    return Taken(table[..., 0], table[..., 1] + starts(len(table), card_length))


def steps(batch: Sequence[Rows], card_length: int, past: int = 0) -> Steps:
    """A row is: id, token, depth, parent, grandparent, definition, path."""
    table = padded(batch)
    count, length, _ = table.shape
    own = torch.arange(past, past + length, dtype=torch.int32).expand(count, -1)[..., None]
    family = torch.cat([own, table[..., 3:5]], 2) + starts(count, past + length)[..., None]
    definitions, paths = table[..., 5:].split([DEFINITION, PATH], 2)
    return Steps(taken(table, card_length), table[..., 2], family, definitions, paths)
