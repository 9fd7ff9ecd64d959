"""Writes a predictor as one ONNX file, to the contract in docs/learned.md."""

import io
import warnings

import onnx
import onnxruntime
import torch
from torch import Tensor, nn

from ..training.export import finish
from .examples import Example, Examples

OUTPUTS = ("words", "speech")


class OneClip(nn.Module):
    def __init__(self, model: nn.Module, names: list[str]) -> None:
        super().__init__()
        self.model, self.names = model, names

    def forward(self, *features: Tensor) -> dict[str, Tensor]:
        found = self.model({name: x[None] for name, x in zip(self.names, features, strict=True)})
        return {name: found[name] for name in OUTPUTS if name in found}


def export(model: nn.Module, example: Example, piece_seconds: float, *, halves: bool) -> bytes:
    """Features that the model does not read are not inputs."""
    names = list(example["features"])
    inputs = tuple(x.float() for x in example["features"].values())
    wrapped, file = OneClip(model, names).eval(), io.BytesIO()
    with warnings.catch_warnings(action="ignore"):  # Each fixed size in the trace is meant.
        torch.onnx.export(
            wrapped,
            inputs,
            file,
            input_names=names,
            output_names=list(wrapped(*inputs)),
            dynamic_axes={name: {0: f"{name}_ears", 1: f"{name}_rows"} for name in names},
            opset_version=17,
            dynamo=False,
        )
    graph = onnx.load_from_string(file.getvalue())
    finish(graph, {"piece_seconds": piece_seconds}, halves=halves)
    return bytes(graph.SerializeToString())


class Exported:
    """The file itself, which is what a card reports on."""

    def __init__(self, file: bytes) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = torch.get_num_threads()
        self.session = onnxruntime.InferenceSession(file, options)
        self.names: list[str] = [tensor.name for tensor in self.session.get_inputs()]

    def predictions(self, examples: Examples) -> Tensor:
        def words(example: Example) -> float:
            feeds = {name: example["features"][name].float().numpy() for name in self.names}
            return float(self.session.run(["words"], feeds)[0][0])

        return torch.tensor([words(example) for example in examples])
