"""The first round's network as two ONNX graphs: the encoder, and one step with its caches."""

from pathlib import Path

import torch
from torch import Tensor, nn
from torch.export import Dim

from . import features
from .features import Line, Steps, Taken, Words
from .layers import Memory, SubLayer, by_head
from .network import Cache, Context, Network
from .pack import Search


def fused(queries: Tensor, memory: Memory, mask: Tensor | None, causal: bool) -> Tensor:
    """ONNX Runtime's own operator. A search masks nothing."""
    return torch.onnx.ops.symbolic(
        "com.microsoft::MultiHeadAttention",
        (queries, *memory),
        {"num_heads": memory.keys.shape[1]},
        dtype=queries.dtype,
        shape=queries.shape,
        version=1,
    )


def plain(queries: Tensor, memory: Memory, mask: Tensor | None, causal: bool) -> Tensor:
    _, heads, _, size = memory.keys.shape
    scores = by_head(queries, heads) @ memory.keys.transpose(2, 3) * size**-0.5
    return (scores.softmax(-1) @ memory.values).transpose(1, 2).flatten(2)


# Whichever was measured to be the quicker on each execution provider.
ATTENTION = {"wasm": fused, "webgpu": plain}


class EightBits(nn.Module):
    """A linear layer as ONNX Runtime's dynamic quantisation leaves it."""

    def __init__(self, layer: nn.Linear) -> None:
        super().__init__()
        steps = layer.weight.abs().amax(1) / 127
        self.register_buffer("steps", steps)
        self.register_buffer("counts", (layer.weight.T / steps).round().to(torch.int8).contiguous())

    def forward(self, x: Tensor) -> Tensor:
        return torch.onnx.ops.symbolic(
            "com.microsoft::DynamicQuantizeMatMul",
            (x, self.counts, self.steps),
            dtype=x.dtype,
            shape=(*x.shape[:-1], len(self.steps)),
            version=1,
        )


PRECISIONS = ["f32", "i8"]


def flatten(memories: list[Memory]) -> list[Tensor]:
    return [part for memory in memories for part in memory]


def pair(tensors: list[Tensor]) -> list[Memory]:
    return [Memory(*it) for it in zip(tensors[::2], tensors[1::2], strict=True)]


class Encoder(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, inputs: list[Tensor]) -> list[Tensor]:
        ids, roles, spellings, windows = inputs
        words = Words(ids, roles, spellings, Line(windows, None))
        context = self.network.encode(words)
        return [context.card, context.pointer_keys, *flatten(context.memories)]


class Step(nn.Module):
    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(
        self, inputs: list[Tensor], context: list[Tensor], past: list[Tensor]
    ) -> list[Tensor]:
        positions, parents, ids, tokens, *rest = inputs
        blocks = self.network.config.ast_blocks
        scores, cache = self.network.decode(
            Steps(Taken(ids, tokens), *rest),
            self.network.positions.index_select(0, positions),
            Context(context[0], context[1], pair(context[2:])),
            Cache(pair(past[:-blocks]), past[-blocks:]).select(parents),
        )
        return [scores, *flatten(cache.memories), *cache.states]


def numbered(name: str, tensors: list[Tensor]) -> list[str]:
    return [f"{name}_{index}" for index in range(len(tensors))]


@torch.no_grad()
def export(network: Network, search: Search, provider: str, precision: str, folder: Path) -> None:
    """Writes `PROVIDER-PRECISION-encoder.onnx` and `…-step.onnx`. `search` gives sample inputs."""
    for module in list(network.modules()):
        if isinstance(module, SubLayer):
            module.attend = ATTENTION[provider]
        for name, child in module.named_children():
            if precision == "i8" and isinstance(child, nn.Linear):
                setattr(module, name, EightBits(child))
    options = {"external_data": False, "verbose": False, "opset_version": 20}
    tokens, beams, steps = Dim("tokens", max=512), Dim("beams"), Dim("steps")

    words = features.words([search["card"]])
    inputs = [words.ids, words.roles, words.spellings, words.line.windows]
    encoder = Encoder(network).eval()
    context = encoder(inputs)
    torch.onnx.export(
        encoder,
        (inputs,),
        folder / f"{provider}-{precision}-encoder.onnx",
        input_names=["ids", "roles", "spellings", "windows"],
        output_names=numbered("context", context),
        dynamic_shapes=([{1: tokens}] * len(inputs),),
        **options,
    )

    # Sizes of 0 or 1 would be taken for constants.
    count, length = 3, 7
    step = features.steps([search["steps"][0]["beams"][:1]] * count, 0, length)
    positions = torch.arange(network.config.ast_blocks, dtype=torch.int32)
    parents = torch.zeros(count, dtype=torch.int32)
    inputs = [positions, parents, *step.previous, *step[1:]]
    cache = network.empty_cache(2, length)
    past = [*flatten(cache.memories), *cache.states]
    names = ["positions", "parents", "ids", "tokens", *Steps._fields[1:]]
    past_beams = Dim("past_beams")
    torch.onnx.export(
        Step(network).eval(),
        (inputs, context, past),
        folder / f"{provider}-{precision}-step.onnx",
        input_names=names + numbered("context", context) + numbered("past", past),
        output_names=["scores", *numbered("present", past)],
        dynamic_shapes=(
            [None] + [{0: beams}] * (len(inputs) - 1),
            [{1: tokens}] + [{2: tokens}] * (len(context) - 1),
            [{0: past_beams, it.dim() - 2: steps} for it in past],
        ),
        **options,
    )
