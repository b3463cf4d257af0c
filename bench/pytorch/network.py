"""The five modules of `model/src/reference/network.rs`, under the same names."""

import math
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn import functional

from .features import DEFINITION, PATH, SPELLING, Line, Steps, Taken, Words
from .layers import (
    Attention,
    Convolution,
    FeedForward,
    Gate,
    Memory,
    Projection,
    SelfAttention,
    Spelling,
    Table,
)
from .pack import Config, Pack

POSITIONS = 1024
MASKED = -1e4


class Feedback(NamedTuple):
    test_info: Words
    last_program: Taken
    line: Line


class Context(NamedTuple):
    """All that the encoders computed. It serves every step of a search."""

    card: Tensor
    pointer_keys: Tensor
    memories: list[Memory]
    """Of the card: one for each AST block, then two for the decoder."""
    mask: Tensor | None = None
    feedback: list[tuple[Memory, Tensor | None]] | None = None


class Cache(NamedTuple):
    """The steps so far, a row for each beam."""

    memories: list[Memory]
    """One for each AST block, then two for the decoder."""
    states: list[Tensor]

    def select(self, rows: Tensor) -> "Cache":
        memories = [Memory(*(part.index_select(0, rows) for part in it)) for it in self.memories]
        return Cache(memories, [states.index_select(0, rows) for states in self.states])


def sinusoids(width: int) -> Tensor:
    rates = 10_000 ** (-torch.arange(0, width, 2) / width)
    angles = torch.arange(POSITIONS)[:, None] * rates
    return torch.stack([angles.sin(), angles.cos()], 2).flatten(1)


def blocks(count: int, config: Config, **layers: type) -> nn.ModuleList:
    return nn.ModuleList(
        nn.ModuleDict({name: layer(config) for name, layer in layers.items()}) for _ in range(count)
    )


class TextReader(nn.Module):
    def __init__(self, pack: Pack, name: str, count: int) -> None:
        super().__init__()
        config = pack.config
        self.words = Table(pack.rows(f"{name}.words"), config.width)
        self.roles = Table(pack.rows(f"{name}.roles"), config.width)
        self.characters = Spelling(pack.rows(f"{name}.characters.labels"), SPELLING, config)
        self.blocks = blocks(
            count, config, attention=SelfAttention, gate=Gate, convolution=Convolution
        )
        self.norm = nn.LayerNorm(config.width)
        self.dropout = nn.Dropout()

    def forward(self, words: Words, positions: Tensor) -> Tensor:
        characters = self.characters(words.spellings)
        x = self.dropout(self.words(words.ids) + self.roles(words.roles))
        for index, block in enumerate(self.blocks):
            x, _ = block.attention(x + positions.narrow(0, index, x.shape[1]), words.line.mask)
            x, _ = block.convolution(block.gate(x, characters), words.line.windows)
        return self.norm(x)


class AstReader(nn.Module):
    def __init__(self, pack: Pack) -> None:
        super().__init__()
        config = pack.config
        self.depths = Table(pack.rows("ast_reader.depths"), config.width)
        self.definitions = Spelling(pack.rows("ast_reader.definitions.labels"), DEFINITION, config)
        self.blocks = blocks(
            config.ast_blocks,
            config,
            attention=SelfAttention,
            gate=Gate,
            nl_attention=Attention,
            convolution=Convolution,
        )
        self.norm = nn.LayerNorm(config.width)
        self.dropout = nn.Dropout()

    def forward(
        self, x: Tensor, steps: Steps, positions: Tensor, context: Context, past: Cache | None
    ) -> tuple[Tensor, Cache]:
        definitions = self.definitions(steps.definitions)
        x = self.dropout(x + self.depths(steps.depths))
        cache, beams = Cache([], []), past is not None
        for index, block in enumerate(self.blocks):
            x = x + positions.narrow(0, index, x.shape[1])
            x, memory = block.attention(x, None, not beams, past.memories[index] if past else None)
            x = block.gate(x, definitions)
            x = block.nl_attention.shared(x, context.memories[index], context.mask, beams)
            x, states = block.convolution(x, steps.family, past.states[index] if past else None)
            cache.memories.append(memory)
            cache.states.append(states)
        return self.norm(x), cache


class CodeEncoder(nn.Module):
    def __init__(self, config: Config) -> None:
        super().__init__()
        self.blocks = blocks(
            config.code_blocks,
            config,
            attention=SelfAttention,
            test_attention=Attention,
            convolution=Convolution,
        )
        self.norm = nn.LayerNorm(config.width)
        self.dropout = nn.Dropout()

    def forward(self, x: Tensor, test: Tensor, feedback: Feedback, positions: Tensor) -> Tensor:
        x = self.dropout(x)
        for index, block in enumerate(self.blocks):
            x, _ = block.attention(x + positions.narrow(0, index, x.shape[1]), feedback.line.mask)
            memory = block.test_attention.memory(test)
            x = block.test_attention(x, memory, feedback.test_info.line.mask)
            x, _ = block.convolution(x, feedback.line.windows)
        return self.norm(x)


class Decoder(nn.Module):
    def __init__(self, pack: Pack) -> None:
        super().__init__()
        config = pack.config
        self.path = Spelling(pack.rows("decoder.path.labels"), PATH, config)
        self.first, self.second = blocks(2, config, ast=Attention, nl=Attention)
        self.test_attention = Attention(config)
        self.code_attention = Attention(config)
        self.feed_forward = FeedForward(config)
        self.norm = nn.LayerNorm(config.width)
        self.pointer_query = Projection(config.width, config.width, "pointer_query")
        self.pointer_key = Projection(config.width, config.width, "pointer_key")
        self.dropout = nn.Dropout()

    def forward(
        self, ast: Tensor, steps: Steps, context: Context, past: Cache | None
    ) -> tuple[Tensor, list[Memory]]:
        x = self.dropout(self.path(steps.paths)) + ast
        trees, beams = [], past is not None
        for index, look in ((-2, self.first), (-1, self.second)):
            trees.append(look.ast.memory(ast).after(past.memories[index] if past else None))
            x = look.ast(x, trees[-1], None, not beams)
            x = look.nl.shared(x, context.memories[index], context.mask, beams)
            if look is self.first and context.feedback:
                test, code = context.feedback
                x = self.code_attention.shared(
                    self.test_attention.shared(x, *test, beams), *code, beams
                )
        return self.norm(self.feed_forward(x)), trees


class Network(nn.Module):
    def __init__(self, pack: Pack) -> None:
        super().__init__()
        self.config = config = pack.config
        self.actions = Table(pack.rows("actions"), config.width)
        self.nl_reader = TextReader(pack, "nl_reader", config.nl_blocks)
        self.ast_reader = AstReader(pack)
        self.test_encoder = TextReader(pack, "test_encoder", config.test_blocks)
        self.code_encoder = CodeEncoder(config)
        self.decoder = Decoder(pack)
        self.register_buffer("positions", sinusoids(config.width), persistent=False)
        self.load_state_dict(self.arrange(pack.tensors))
        self.score_actions = nn.Linear(config.width, pack.rows("actions"), bias=False)
        self.score_actions.weight = self.actions.weight
        self.eval()

    def arrange(self, tensors: dict[str, Tensor]) -> dict[str, Tensor]:
        """The pack's tensors by this network's names. Each must find its place."""
        left, state = dict(tensors), {}
        for name, module in self.named_modules():
            if isinstance(module, Projection):
                owner = name.rpartition(".")[0]
                parts = [left.pop(f"{owner}.{part}.weight").T for part in module.parts]
                state[f"{name}.weight"] = torch.cat(parts)
            elif isinstance(module, Table):
                state[f"{name}.weight"] = left.pop(f"{name}.rows.weight")
            elif isinstance(module, nn.LayerNorm):
                state[f"{name}.weight"] = left.pop(f"{name}.gamma")
                state[f"{name}.bias"] = left.pop(f"{name}.beta")
        if left:
            raise ValueError(f"the PyTorch network has no place for {', '.join(left)}")
        return state

    def embed(self, taken: Taken, card: Tensor) -> Tensor:
        return self.actions(taken.ids) + functional.embedding(taken.tokens, card.flatten(0, 1))

    def encode(self, words: Words, feedback: Feedback | None = None) -> Context:
        card, decoder = self.nl_reader(words, self.positions), self.decoder
        readers = [block.nl_attention for block in self.ast_reader.blocks]
        memories = [it.memory(card) for it in (*readers, decoder.first.nl, decoder.second.nl)]
        keys = decoder.pointer_key(card).transpose(1, 2) / math.sqrt(self.config.width)
        if feedback is None:
            return Context(card, keys, memories, words.line.mask)
        test = self.test_encoder(feedback.test_info, self.positions)
        last = self.embed(feedback.last_program, card)
        code = self.code_encoder(last, test, feedback, self.positions)
        read = [
            (decoder.test_attention.memory(test), feedback.test_info.line.mask),
            (decoder.code_attention.memory(code), feedback.line.mask),
        ]
        return Context(card, keys, memories, words.line.mask, read)

    def decode(
        self, steps: Steps, positions: Tensor, context: Context, past: Cache | None = None
    ) -> tuple[Tensor, Cache]:
        """Log-probabilities, `[row, step, actions + the card's tokens]`, and the longer cache.

        Without `past` the rows are whole programs. With it they are the beams of one card, a step
        each. `positions` starts at the first of `steps`.
        """
        x = self.embed(steps.previous, context.card)
        ast, cache = self.ast_reader(x, steps, positions, context, past)
        state, trees = self.decoder(ast, steps, context, past)
        keys = context.pointer_keys if past is None else context.pointer_keys.squeeze(0)
        copies = self.decoder.pointer_query(state) @ keys
        if context.mask is not None:
            copies = copies.masked_fill(~context.mask[:, 0], MASKED)
        scores = torch.cat([self.score_actions(state), copies], 2)
        return scores.log_softmax(2), Cache(cache.memories + trees, cache.states)

    def empty_cache(self, beams: int = 1, steps: int = 0) -> Cache:
        width, heads, count = self.config.width, self.config.heads, self.config.ast_blocks
        shape = (beams, heads, steps, width // heads)
        memories = [Memory(torch.zeros(shape), torch.zeros(shape)) for _ in range(count + 2)]
        return Cache(memories, [torch.zeros(beams, steps, width) for _ in range(count)])
