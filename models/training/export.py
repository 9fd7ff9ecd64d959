"""Writes a network as a streaming ONNX graph, to the contracts in models/README.md."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import helper, numpy_helper
from torch import Tensor, nn

from .layers import Past


@dataclass(frozen=True)
class Contract:
    input: str
    output: str
    # Its length along `time_axis` is free in the graph.
    example: Tensor
    time_axis: int
    metadata: dict[str, int]


class Streaming(nn.Module):
    def __init__(self, network: nn.Module) -> None:
        super().__init__()
        self.network = network

    def forward(self, x: Tensor, state: Tensor) -> tuple[Tensor, Tensor]:
        past = Past(state)
        return self.network(x, past), past.next_state()


def store_in_halves(graph: onnx.GraphProto) -> None:
    """Halves the file. ONNX Runtime casts the weights back once, as it loads them."""
    for weights in graph.initializer:
        if weights.data_type == onnx.TensorProto.FLOAT and np.prod(weights.dims) > 1000:
            name, halves = weights.name, numpy_helper.to_array(weights).astype(np.float16)
            weights.CopyFrom(numpy_helper.from_array(halves, f"{name}.half"))
            cast = helper.make_node("Cast", [weights.name], [name], to=onnx.TensorProto.FLOAT)
            graph.node.insert(0, cast)


def finish(model: onnx.ModelProto, metadata: Mapping[str, float], *, halves: bool) -> None:
    for node in model.graph.node:
        node.doc_string = node.name = ""  # The exporter records local file paths here.
    if halves:
        store_in_halves(model.graph)
    helper.set_model_props(model, {key: str(value) for key, value in metadata.items()})


def export(network: nn.Module, contract: Contract, path: Path) -> None:
    measuring = Past()
    network.eval()(contract.example, measuring)
    with warnings.catch_warnings(action="ignore"):  # Each fixed size in the trace is meant.
        torch.onnx.export(
            Streaming(network).eval(),
            (contract.example, torch.zeros(measuring.used)),
            path,
            input_names=[contract.input, "state"],
            output_names=[contract.output, "next_state"],
            dynamic_axes={
                name: {contract.time_axis: "time"} for name in (contract.input, contract.output)
            },
            opset_version=17,
            dynamo=False,
        )
    model = onnx.load(path)
    finish(model, contract.metadata, halves=True)
    onnx.save(model, path)
