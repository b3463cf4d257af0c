"""Reads what `bench/model_speed.rs` exported, which is all that a peer knows of the model."""

import json
import math
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

import torch
from torch import Tensor

VERSION = 1

Rows = list[list[int]]


@dataclass(frozen=True)
class Config:
    width: int
    heads: int
    hidden: int
    label_width: int
    nl_blocks: int
    ast_blocks: int
    test_blocks: int
    code_blocks: int


class Step(TypedDict):
    beams: Rows
    parents: list[int]
    """Each beam's row in the step before."""
    scores: list[tuple[int, int, float]]
    """The product's log-probabilities, each after its row and its column."""


class Search(TypedDict):
    card: Rows
    steps: list[Step]


class Example(TypedDict):
    card: Rows
    test_info: Rows
    last_program: Rows
    steps: Rows
    columns: list[int]


class Training(TypedDict):
    dropout: float
    batches: list[list[Example]]
    loss: float
    """The product's, summed over the first batch, without dropout."""
    gradient_norm: float


class Pack:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        header = self.read("network")
        self.config = Config(**header["config"])
        values = torch.frombuffer(
            bytearray((folder / "network.f32").read_bytes()), dtype=torch.float32
        )
        slots = header["tensors"]
        parts = values.split([math.prod(slot["shape"]) for slot in slots])
        self.tensors: dict[str, Tensor] = {
            slot["name"]: part.view(slot["shape"]) for slot, part in zip(slots, parts, strict=True)
        }

    def read(self, name: str) -> Any:
        file = json.loads((self.folder / f"{name}.json").read_text(encoding="utf-8"))
        if file["version"] != VERSION:
            raise ValueError(f"{name}.json has version {file['version']}, not {VERSION}")
        return file["content"]

    def rows(self, table: str) -> int:
        return len(self.tensors[f"{table}.rows.weight"])

    def searches(self) -> list[Search]:
        searches: list[Search] = self.read("searches")
        return searches

    def training(self) -> Training:
        training: Training = self.read("training")
        return training
