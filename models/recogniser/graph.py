"""Builds an ONNX graph whose weights stay where they are, in a safetensors file."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

# A value's name, or a constant: float32 if it has any fractional type, and otherwise int64.
Operand = Any
Shape = list[int | str]


class Graph:
    """Any operator is a method: `graph.Add(x, 1.0)` adds a node, and names its output."""

    def __init__(self, weights: Path) -> None:
        with weights.open("rb") as file:
            header_bytes = int.from_bytes(file.read(8), "little")
            self.header = json.loads(file.read(header_bytes))
        self.location, self.data_start = weights.name, 8 + header_bytes
        self.nodes: list[onnx.NodeProto] = []
        self.tensors: dict[object, onnx.TensorProto] = {}
        self.inputs: list[onnx.ValueInfoProto] = []
        self.outputs: list[onnx.ValueInfoProto] = []

    def __getattr__(self, operator: str) -> Callable[..., str]:
        return lambda *operands, **attributes: self.node(operator, 1, operands, attributes)[0]

    def node(
        self, operator: str, results: int, operands: tuple[Operand, ...], attributes: dict[str, Any]
    ) -> list[str]:
        inputs = [x if isinstance(x, str) else self.constant(x) for x in operands]
        outputs = [f"{len(self.nodes)}.{i}" for i in range(results)]
        self.nodes.append(helper.make_node(operator, inputs, outputs, **attributes))
        return outputs

    def constant(self, value: Operand) -> str:
        array = np.asarray(value)
        array = array.astype(np.float32 if array.dtype.kind == "f" else np.int64)
        tensor = numpy_helper.from_array(array, f"c{len(self.tensors)}")
        key = (array.dtype, array.shape, array.tobytes())
        return str(self.tensors.setdefault(key, tensor).name)

    def has(self, name: str) -> bool:
        return name in self.header

    def place(self, name: str) -> tuple[int, int]:
        """A tensor's offset in the file, and its length, in bytes."""
        start, end = self.header[name]["data_offsets"]
        return self.data_start + start, end - start

    def weight(self, name: str) -> str:
        entry = self.header[name]
        if entry["dtype"] != "F32":
            raise ValueError(f"{name} must be float32")
        offset, length = self.place(name)
        tensor = TensorProto(name=name, data_type=TensorProto.FLOAT, dims=entry["shape"])
        tensor.data_location = TensorProto.EXTERNAL
        for key, value in (("location", self.location), ("offset", offset), ("length", length)):
            tensor.external_data.add(key=key, value=str(value))
        self.tensors[name] = tensor
        return name

    def input(self, name: str, shape: Shape, kind: int = TensorProto.FLOAT) -> str:
        self.inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def output(self, name: str, value: str, kind: int = TensorProto.FLOAT) -> None:
        self.nodes.append(helper.make_node("Identity", [value], [name]))
        self.outputs.append(helper.make_tensor_value_info(name, kind, None))

    def save(self, path: Path) -> None:
        tensors = list(self.tensors.values())
        graph = helper.make_graph(self.nodes, path.stem, self.inputs, self.outputs, tensors)
        model = helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 20)])
        path.write_bytes(model.SerializeToString())
