"""Whisper (Radford et al. 2023) in two graphs: sound to memory, and one step of the decoder."""

from pathlib import Path
from typing import Any

import numpy as np
from onnx import TensorProto

from .graph import Graph

RATE_HZ, WINDOW, HOP = 16000, 400, 160
BINS = WINDOW // 2 + 1
# More than the window and the convolutions reach past the end of a sound.
SILENT_FRAMES = 6


def mel_edges_hz(bands: int) -> Any:  # noqa: ANN401
    """Slaney's scale: 15 even steps up to 1 kHz, and then 27 to each factor of 6.4."""
    step = np.log(6.4) / 27
    mels = np.linspace(0, 15 + np.log(RATE_HZ / 2000) / step, bands + 2)
    return np.where(mels < 15, mels * 1000 / 15, 1000 * np.exp(step * (mels - 15)))


class Whisper(Graph):
    """Activations are matrices, with a row for each frame, or for each hypothesis of the beam."""

    def __init__(self, weights: Path, config: dict[str, Any]) -> None:
        super().__init__(weights)
        self.config = config
        self.width: int = config["d_model"]
        self.heads: int = config["encoder_attention_heads"]
        self.depth = self.width // self.heads

    def parameters(self, layer: str) -> list[str]:
        names = (f"model.{layer}.{part}" for part in ("weight", "bias"))
        return [self.weight(name) for name in names if self.has(name)]

    def linear(self, x: str, layer: str) -> str:
        return self.Gemm(x, *self.parameters(layer), transB=1)

    def norm(self, x: str, layer: str) -> str:
        return self.LayerNormalization(x, *self.parameters(layer))

    def by_head(self, x: str, order: tuple[int, ...] = (1, 0, 2)) -> str:
        return self.Transpose(self.Reshape(x, [-1, self.heads, self.depth]), perm=order)

    def query(self, x: str, layer: str) -> str:
        return self.Mul(self.linear(x, f"{layer}.q_proj"), self.depth**-0.5)

    def keys_and_values(self, x: str, layer: str) -> list[str]:
        keys, values = (self.linear(x, f"{layer}.{part}_proj") for part in "kv")
        return [self.by_head(keys, (1, 2, 0)), self.by_head(values)]

    def attend(self, x: str, layer: str, keys: str, values: str) -> str:
        scores = self.MatMul(self.by_head(self.query(x, layer)), keys)
        mixed = self.Transpose(self.MatMul(self.Softmax(scores), values), perm=(1, 0, 2))
        return self.linear(self.Reshape(mixed, [-1, self.width]), f"{layer}.out_proj")

    def attend_to_self(self, x: str, layer: str) -> str:
        """A head at a time, because the scores of all heads together take 54 MB."""
        whole = self.query(x, layer), *(self.linear(x, f"{layer}.{part}_proj") for part in "kv")
        split = {"axis": 1, "num_outputs": self.heads}
        heads = zip(*(self.node("Split", self.heads, (y,), split) for y in whole), strict=True)
        mixed = [self.MatMul(self.Softmax(self.Gemm(q, k, transB=1)), v) for q, k, v in heads]
        return self.linear(self.Concat(*mixed, axis=1), f"{layer}.out_proj")

    def feed_forward(self, x: str, layer: str) -> str:
        inner = self.Gelu(self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1"))
        return self.Add(x, self.linear(inner, f"{layer}.fc2"))

    def log_mel(self, samples: str) -> str:
        """Its tables are computed as the graph loads, which keeps the file small."""
        turns = self.Mod(self.Mul(np.arange(BINS)[:, None, None], np.arange(WINDOW)), WINDOW)
        angles = self.Mul(self.Cast(turns, to=TensorProto.FLOAT), 2 * np.pi / WINDOW)
        waves = self.Concat(self.Cos(angles), self.Sin(angles), axis=0)
        basis = self.Mul(waves, np.hanning(WINDOW + 1)[:-1])
        padded = self.Pad(samples, [WINDOW // 2, WINDOW // 2 - HOP], mode="reflect")
        parts = self.Conv(self.Reshape(padded, [1, 1, -1]), basis, strides=[HOP])
        squares = self.Reshape(self.Mul(parts, parts), [2, BINS, -1])
        power = self.Add(self.Gather(squares, 0), self.Gather(squares, 1))

        edges = mel_edges_hz(self.config["num_mel_bins"])[:, None]
        low, peak, high = edges[:-2], edges[1:-1], edges[2:]
        hz = np.linspace(0, RATE_HZ / 2, BINS)
        slopes = (self.Div(self.Sub(hz, foot), peak - foot) for foot in (low, high))
        filters = self.Mul(self.Relu(self.Min(*slopes)), 2 / (high - low))
        bels = self.Div(self.Log(self.Max(self.MatMul(filters, power), 1e-10)), np.log(10))
        floored = self.Max(bels, self.Sub(self.ReduceMax(bels), 8.0))
        return self.Unsqueeze(self.Div(self.Add(floored, 4.0), 4.0), [0])

    def build_encoder(self) -> None:
        """Whisper pads a sound to 30 s. The front end's frames of that silence are all alike but
        the last, so only a few are computed."""
        frames = self.config["max_source_positions"]
        samples = self.input("samples", ["samples"])
        length = self.Shape(samples)
        computed = self.Min(self.Add(self.Div(length, 2 * HOP), SILENT_FRAMES), frames)
        silence = self.Sub(self.Mul(computed, 2 * HOP), length)
        x = self.log_mel(self.Pad(samples, self.Concat([0], silence, axis=0)))
        for layer, stride in (("encoder.conv1", 1), ("encoder.conv2", 2)):
            x = self.Gelu(self.Conv(x, *self.parameters(layer), pads=[1, 1], strides=[stride]))
        inner = self.Min(self.Range(0, frames - 1, 1), self.Sub(computed, 2))
        x = self.Gather(self.Transpose(self.Squeeze(x, [0])), self.Concat(inner, [-1], axis=0))
        self.output("front_end", x)
        x = self.Add(x, *self.parameters("encoder.embed_positions"))
        for i in range(self.config["encoder_layers"]):
            layer = f"encoder.layers.{i}"
            normed = self.norm(x, f"{layer}.self_attn_layer_norm")
            x = self.Add(x, self.attend_to_self(normed, f"{layer}.self_attn"))
            x = self.feed_forward(x, layer)
        x = self.norm(x, "encoder.layer_norm")
        self.output("hidden", x)
        for i in range(self.config["decoder_layers"]):
            keys, values = self.keys_and_values(x, f"decoder.layers.{i}.encoder_attn")
            self.output(f"keys{i}", keys)
            self.output(f"values{i}", values)

    def attend_to_past(self, x: str, layer: str, pasts: list[str]) -> tuple[str, list[str]]:
        def split(y: str) -> str:
            return self.Reshape(y, [-1, self.heads, 1, self.depth])

        keys, values = (
            self.Concat(past, split(self.linear(x, f"{layer}.{part}_proj")), axis=2)
            for past, part in zip(pasts, "kv", strict=True)
        )
        scores = self.MatMul(split(self.query(x, layer)), self.Transpose(keys, perm=(0, 1, 3, 2)))
        mixed = self.Reshape(self.MatMul(self.Softmax(scores), values), [-1, self.width])
        return self.linear(mixed, f"{layer}.out_proj"), [keys, values]

    def build_decoder(self, candidates: int) -> None:
        layers, heads, depth = self.config["decoder_layers"], self.heads, self.depth
        # The caller reads the latest tokens' rows from the file. ONNX Runtime repacks that table
        # for the logits, and to look tokens up here it would keep its 80 MB twice.
        embeddings = self.input("embeddings", ["beam", self.width])
        # The row of `past` that each token continues.
        parents = self.input("parents", ["beam"], TensorProto.INT32)
        past = self.input("past", [2 * layers, "earlier_beam", heads, "length", depth])
        # Added to the logits, to rule tokens out.
        bias = self.input("bias", [self.config["vocab_size"]])

        length = self.Shape(past, start=3, end=4)
        position = self.Gather(*self.parameters("decoder.embed_positions"), length)
        x = self.Add(embeddings, position)
        next_past = []
        for i in range(layers):
            layer = f"decoder.layers.{i}"
            pasts = [self.Gather(self.Gather(past, 2 * i + part), parents) for part in (0, 1)]
            normed = self.norm(x, f"{layer}.self_attn_layer_norm")
            attended, pasts = self.attend_to_past(normed, f"{layer}.self_attn", pasts)
            next_past += [self.Unsqueeze(part, [0]) for part in pasts]
            x = self.Add(x, attended)
            keys = self.input(f"keys{i}", [heads, depth, "frames"])
            values = self.input(f"values{i}", [heads, "frames", depth])
            normed = self.norm(x, f"{layer}.encoder_attn_layer_norm")
            x = self.Add(x, self.attend(normed, f"{layer}.encoder_attn", keys, values))
            x = self.feed_forward(x, layer)
        x = self.norm(x, "decoder.layer_norm")
        self.output("hidden", x)
        self.output("next_past", self.Concat(*next_past, axis=0))
        logits = self.linear(x, "decoder.embed_tokens")
        log_probabilities = self.Add(self.LogSoftmax(logits), bias)
        best, indices = self.node("TopK", 2, (log_probabilities, [candidates]), {})
        self.output("log_probabilities", best)
        self.output("candidates", self.Cast(indices, to=TensorProto.INT32), TensorProto.INT32)
