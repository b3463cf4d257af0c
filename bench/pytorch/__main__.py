"""Run by `cargo xtask bench`. A measurement is printed as one line of JSON."""

import argparse
import json
from pathlib import Path

import torch

from . import replay, train
from .export import ATTENTION, PRECISIONS, export
from .network import Network
from .pack import Pack


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["search", "train", "export"])
    parser.add_argument("pack", type=Path)
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--passes", type=int, default=3)
    parser.add_argument("--provider", choices=list(ATTENTION), default="wasm")
    parser.add_argument("--precision", choices=PRECISIONS, default="f32")
    args = parser.parse_args()

    torch.set_num_threads(args.threads)
    # Subnormal numbers are slow, and the product avoids them too.
    torch.set_flush_denormal(True)
    torch.manual_seed(0)
    pack = Pack(args.pack)
    network = Network(pack)
    if args.job == "export":
        export(network, pack.searches()[0], args.provider, args.precision, args.pack)
        return
    if args.job == "search":
        figures = replay.measure(network, pack.searches(), args.passes)
    else:
        figures = train.measure(network, pack.training())
    print(json.dumps({"name": f"PyTorch {torch.__version__}", **figures}, allow_nan=False))


if __name__ == "__main__":
    main()
