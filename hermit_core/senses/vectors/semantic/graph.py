"""A BERT encoder as an ONNX graph in 8-bit arithmetic, built from a base model's weights and Hermit's adapters."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from onnx import TensorProto, helper, numpy_helper

from hermit_core.base.columns import Array

_LAYERS = 12
_WIDE_LAYERS = 8
"""These read the whole text. The rest read only the kept pieces, which saves a quarter of the time."""
_HEADS = 12
_EPSILON = 1e-12
_RUNTIME = "com.microsoft"
"""The domain of onnxruntime's own operators."""
_LARGEST_WEIGHT = 63
"""With the full 127, sums overflow on processors that lack VNNI instructions, and vectors would differ by machine."""
_STEP, _ZERO = np.array(1 / 127, np.float32), np.array(128, np.uint8)
"""How a number from -1 to 1 is stored in a byte."""


def build_graph(base: Mapping[str, Array], trained: Mapping[str, Array]) -> bytes:
    """The graph for a batch of texts of one length.

    It takes the `embeddings` of their word pieces and the places of the pieces to be `kept`, and gives a vector for
    each kept piece.

    Args:
        base: The base model's weights, by their names in its safetensors file.
        trained: The head, and for each matrix of the base model the two low-rank factors that are added to it.
    """
    graph = _Graph(base, trained)
    length = graph.add("Shape", "embeddings", start=1, end=2)
    places = graph.add("Slice", base["embeddings.position_embeddings.weight"], np.array([0], np.int64), length)
    states = graph.add("Add", "embeddings", base["embeddings.token_type_embeddings.weight"][0])
    states = graph.add_and_normalise(states, places, "embeddings.LayerNorm")
    for layer in range(_LAYERS):
        if layer == _WIDE_LAYERS:
            states = graph.add("GatherND", states, "kept", batch_dims=1)
        states = graph.layer(states, f"encoder.layer.{layer}")
    vectors = graph.product(graph.to_bytes(states), trained["head.weight"])
    vectors = graph.add("Add", vectors, trained["head.bias"].astype(np.float32))

    inputs = [
        helper.make_tensor_value_info("embeddings", TensorProto.FLOAT, ["texts", "pieces", "width"]),
        helper.make_tensor_value_info("kept", TensorProto.INT64, ["texts", "kept pieces", 1]),
    ]
    outputs = [helper.make_tensor_value_info(vectors, TensorProto.FLOAT, None)]
    whole = helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants)
    versions = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
    return bytes(helper.make_model(whole, opset_imports=versions, ir_version=8).SerializeToString())


class _Bytes(NamedTuple):
    """The names of states that were rounded to bytes, and of the scale of each piece's."""

    values: str
    scales: str


class _Graph:
    """Nodes in the order that they run. Each method adds some, and returns the name of their result."""

    def __init__(self, base: Mapping[str, Array], trained: Mapping[str, Array]) -> None:
        self._base, self._trained = base, trained
        self.nodes: list[Any] = []
        self.constants: list[Any] = []

    def add(self, operator: str, *inputs: str | Array, domain: str = "", **attributes: Any) -> str:
        result = f"result {len(self.nodes)}"
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        self.nodes.append(helper.make_node(operator, names, [result], domain=domain, **attributes))
        return result

    def layer(self, states: str, name: str) -> str:
        """Attention and then a feed-forward step (Vaswani et al. 2017)."""
        rounded = self.to_bytes(states)
        roles = [f"{name}.attention.self.{role}" for role in ("query", "key", "value")]
        projected = [self.product(rounded, self._adapted(role)) for role in roles]
        biases = np.hstack([self._base[f"{role}.bias"] for role in roles])
        attended = self.add("MultiHeadAttention", *projected, biases, domain=_RUNTIME, num_heads=_HEADS)
        states = self._output(states, attended, f"{name}.attention.output")

        widened = self.product(self.to_bytes(states), self._adapted(f"{name}.intermediate.dense"))
        widened = self.add("FastGelu", widened, self._base[f"{name}.intermediate.dense.bias"], domain=_RUNTIME)
        return self._output(states, widened, f"{name}.output")

    def to_bytes(self, states: str) -> _Bytes:
        """Each piece has its own scale. With the usual one for a whole batch, a vector would depend on its batch."""
        scales = self.add("ReduceMax", self.add("Abs", states), axes=[-1])
        return _Bytes(self.add("QuantizeLinear", self.add("Div", states, scales), _STEP, _ZERO), scales)

    def product(self, states: _Bytes, matrix: Array) -> str:
        scales = np.abs(matrix).max(axis=1).astype(np.float64) / _LARGEST_WEIGHT
        weights = np.round(matrix.T / scales).astype(np.int8)
        inputs = states.values, weights, _STEP, scales.astype(np.float32), _ZERO
        return self.add("Mul", self.add("MatMulIntegerToFloat", *inputs, domain=_RUNTIME), states.scales)

    def add_and_normalise(self, states: str, change: str, name: str) -> str:
        """Two nodes, since the runtime's SkipLayerNormalization takes five times as long."""
        weight, bias = self._base[f"{name}.weight"], self._base[f"{name}.bias"]
        return self.add("LayerNormalization", self.add("Add", states, change), weight, bias, epsilon=_EPSILON)

    def _output(self, states: str, inner: str, name: str) -> str:
        change = self.product(self.to_bytes(inner), self._adapted(f"{name}.dense"))
        change = self.add("Add", change, self._base[f"{name}.dense.bias"])
        return self.add_and_normalise(states, change, f"{name}.LayerNorm")

    def _adapted(self, name: str) -> Array:
        """In double precision, so that the rounding to bytes is the same on every machine."""
        up, down = (self._trained[f"{name}.{factor}"].astype(np.float64) for factor in ("up", "down"))
        return np.asarray(self._base[f"{name}.weight"] + up @ down)

    def _constant(self, value: Array) -> str:
        name = f"constant {len(self.constants)}"
        self.constants.append(numpy_helper.from_array(np.asarray(value, order="C"), name))
        return name
