"""A small writer of ONNX graphs, with the float and 8-bit matrix products that the towers use."""

from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

RUNTIME_DOMAIN = "com.microsoft"
# Without VNNI, x86 adds two neighbouring byte products in 16 bits. 255 * 128 still fits.
PAIR_LIMIT = 128


def quantise_weights(weights: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Weights (inputs, outputs) as int8, with a scale for each output.

    No two neighbouring inputs add up to more than PAIR_LIMIT, so every processor gives the same
    product. That keeps half a bit more than cutting all weights to seven bits.
    """
    pairs = np.abs(weights[0::2] + weights[1::2]).max(axis=0)
    scale = np.maximum(pairs, np.abs(weights).max(axis=0)).clip(1e-12) / (PAIR_LIMIT - 1)
    return np.rint(weights / scale).astype(np.int8), scale.astype(np.float32)


class Graph:
    """Nodes in the order they run. A value is its name; an array operand becomes a constant."""

    def __init__(self) -> None:
        self.model = helper.make_model(
            helper.make_graph([], "tower", [], []),
            opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(RUNTIME_DOMAIN, 1)],
            ir_version=10,
        )

    def input(self, name: str, dtype: type, shape: list[int]) -> str:
        element = helper.np_dtype_to_tensor_dtype(np.dtype(dtype))
        self.model.graph.input.append(helper.make_tensor_value_info(name, element, shape))
        return name

    def output(self, name: str, value: str) -> None:
        self.model.graph.node.append(helper.make_node("Identity", [value], [name]))
        self.model.graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))

    def op(self, kind: str, *operands: Any, **attributes: Any) -> str:
        name = f"{kind}_{len(self.model.graph.node)}"
        inputs = [each if isinstance(each, str) else self._constant(each) for each in operands]
        self.model.graph.node.append(helper.make_node(kind, inputs, [name], name, **attributes))
        return name

    def fused(self, kind: str, *operands: Any, **attributes: Any) -> str:
        """One of ONNX Runtime's own operators."""
        return self.op(kind, *operands, domain=RUNTIME_DOMAIN, **attributes)

    def linear(self, rows: str, weights: np.ndarray, bias: np.ndarray) -> str:
        return self.op("Add", self.op("MatMul", rows, weights), bias)

    def linear_int8(self, rows: str, weights: np.ndarray, bias: np.ndarray) -> str:
        """An 8-bit product with one range for all rows."""
        return self.fused("DynamicQuantizeMatMul", rows, *quantise_weights(weights), "", bias)

    def linear_int8_by_row(
        self, rows: str, weights: np.ndarray, bias: np.ndarray, lowest: float
    ) -> str:
        """An 8-bit product of values above `lowest`, with a range for each row.

        A few tokens are a thousand times larger than the rest, and would flatten a shared range.
        """
        highest = self.op("Relu", self.op("ReduceMax", rows, axes=[-1]))
        step = self.op("Div", self.op("Sub", highest, lowest), 255.0)
        zero = self.op("Round", self.op("Div", -lowest, step))
        levels = self.op(
            "QuantizeLinear",
            rows,
            self.op("Reshape", step, [-1]),
            self.op("Reshape", self.op("Cast", zero, to=TensorProto.UINT8), [-1]),
            axis=-2,
        )
        quantised, scale = quantise_weights(weights)
        product = self.fused("MatMulIntegerToFloat", levels, quantised, 1.0, scale)
        # The runtime's product takes one zero point only, so each row's is taken out afterwards.
        product = self.op("Sub", product, self.op("Mul", zero, quantised.sum(axis=0) * scale))
        return self.op("Add", self.op("Mul", product, step), bias)

    def save(self, path: Path) -> None:
        onnx.save(self.model, path, save_as_external_data=True, location=f"{path.stem}.weights")

    def _constant(self, value: Any) -> str:
        array = np.asarray(value)
        if array.dtype.kind == "f":
            array = array.astype(np.float32)
        name = f"constant_{len(self.model.graph.initializer)}"
        self.model.graph.initializer.append(numpy_helper.from_array(array, name))
        return name
