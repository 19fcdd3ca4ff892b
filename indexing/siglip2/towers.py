"""The graphs of SigLIP 2's two towers, written from the checkpoint's weights."""

from collections.abc import Callable, Mapping

import numpy as np

from indexing.siglip2.onnx_graph import Graph

WIDTH = 768
HEADS = 12
BLOCKS = 12
MIDDLE_BLOCK = 5
PATCH = 16
SIDE = 14
TEXT_TOKENS = 64
LOWEST_GELU = -0.1701

Weights = Callable[[str], np.ndarray]
Ranges = Mapping[str, np.ndarray]


class Tower:
    """The transformer that both towers share.

    With `ranges`, the mean and spread (2, channels) that enter each product, its products are
    8-bit. `taps` names those same values, so that a float tower can measure them.
    """

    def __init__(self, weights: Weights, name: str, ranges: Ranges | None) -> None:
        self.graph = Graph()
        self.taps: dict[str, str] = {}
        self._weights, self._name, self._ranges = weights, name, ranges

    def tensor(self, name: str) -> np.ndarray:
        return self._weights(f"{self._name}_model.{name}")

    def layer(self, name: str) -> tuple[np.ndarray, np.ndarray]:
        """Weights (inputs, outputs) and bias."""
        return self.tensor(f"{name}.weight").T, self.tensor(f"{name}.bias")

    def norm(self, rows: str, gain: np.ndarray, bias: np.ndarray) -> str:
        return self.graph.op("LayerNormalization", rows, gain, bias, epsilon=1e-6)

    def block(self, tokens: str, number: int) -> str:
        name = f"encoder.layers.{number}"
        tokens = self.graph.op("Add", tokens, self._attention(tokens, name))
        return self.graph.op("Add", tokens, self.mlp(tokens, f"{name}.layer_norm2", f"{name}.mlp"))

    def mlp(self, tokens: str, norm: str, name: str) -> str:
        [hidden] = self._normed_products(tokens, norm, [self.layer(f"{name}.fc1")])
        return self.narrow(hidden, name)

    def narrow(self, hidden: str, name: str) -> str:
        """The second half of an MLP."""
        hidden = self.graph.fused("FastGelu", hidden)
        weights, bias = self.layer(f"{name}.fc2")
        if self._ranges is None:
            return self.graph.linear(hidden, weights, bias)
        return self.graph.linear_int8_by_row(hidden, weights, bias, LOWEST_GELU)

    def _attention(self, tokens: str, block: str) -> str:
        name = f"{block}.self_attn"
        query, key, value, out = (
            self.layer(f"{name}.{part}_proj") for part in ("q", "k", "v", "out")
        )
        # Attention averages values, so shifting and scaling them does the same to its result.
        value, [out] = self._smooth(name, value, [out])
        projected = self._normed_products(tokens, f"{block}.layer_norm1", [query, key, value])
        return self._products(name, self._mix(*projected), [out])[0]

    def _mix(self, query: str, key: str, value: str) -> str:
        graph = self.graph
        if self._ranges is None:
            return graph.fused("MultiHeadAttention", query, key, value, num_heads=HEADS)
        # These products read each head where it lies. The runtime's attention copies them first.
        query, key, value = (
            graph.op("Reshape", rows, [-1, HEADS, WIDTH // HEADS]) for rows in (query, key, value)
        )
        scale = (WIDTH / HEADS) ** -0.5
        logits = graph.fused(
            "FusedMatMul", query, key, transBatchA=1, transBatchB=1, transB=1, alpha=scale
        )
        mixed = graph.fused("FusedMatMul", graph.op("Softmax", logits), value, transBatchB=1)
        return graph.op("Reshape", graph.op("Transpose", mixed, perm=[1, 0, 2]), [1, -1, WIDTH])

    def _normed_products(
        self, tokens: str, norm: str, layers: list[tuple[np.ndarray, np.ndarray]]
    ) -> list[str]:
        affine, layers = self._smooth(norm, self.layer(norm), layers)
        return self._products(norm, self.norm(tokens, *affine), layers)

    def _products(
        self, name: str, rows: str, layers: list[tuple[np.ndarray, np.ndarray]]
    ) -> list[str]:
        self.taps[f"{self._name}.{name}"] = rows
        linear = self.graph.linear if self._ranges is None else self.graph.linear_int8
        return [linear(rows, *layer) for layer in layers]

    def _smooth(
        self,
        name: str,
        producer: tuple[np.ndarray, np.ndarray],
        consumers: list[tuple[np.ndarray, np.ndarray]],
    ) -> tuple[tuple[np.ndarray, np.ndarray], list[tuple[np.ndarray, np.ndarray]]]:
        """The same function, with centred channels and their range shared with the weights."""
        if self._ranges is None:
            return producer, consumers
        mean, spread = self._ranges[f"{self._name}.{name}"].astype(np.float32)
        reach = np.hstack([weights for weights, _ in consumers]).std(axis=1)
        scale = np.sqrt(spread.clip(1e-4) / reach.clip(1e-6))
        gain, offset = producer
        return (gain / scale, (offset - mean) / scale), [
            (weights * scale[:, None], bias + mean @ weights) for weights, bias in consumers
        ]


def vision_tower(weights: Weights, ranges: Ranges | None) -> Tower:
    """pixels (224, 224, 3) -> middle (1, 196, 768), pooled (50, 768): the photo, then its cells."""
    tower = Tower(weights, "vision", ranges)
    graph = tower.graph
    pixels = graph.input("pixels", np.uint8, [SIDE * PATCH, SIDE * PATCH, 3])
    patches = graph.op("Reshape", pixels, [SIDE, PATCH, SIDE, PATCH * 3])
    patches = graph.op("Transpose", patches, perm=[0, 2, 1, 3])
    patches = graph.op("Cast", graph.op("Reshape", patches, [1, SIDE * SIDE, -1]), to=1)
    patches = graph.op("Sub", patches, 127.5)
    kernel = tower.tensor("embeddings.patch_embedding.weight").transpose(2, 3, 1, 0)
    bias = tower.tensor("embeddings.patch_embedding.bias")
    positions = tower.tensor("embeddings.position_embedding.weight")
    tokens = graph.linear(patches, kernel.reshape(-1, WIDTH) / 127.5, bias + positions)
    for number in range(BLOCKS):
        if number == MIDDLE_BLOCK:
            graph.output("middle", tokens)
        tokens = tower.block(tokens, number)
    pooled = _pool(tower, tower.norm(tokens, *tower.layer("post_layernorm")))
    gain, offset = tower.layer("head.layernorm")
    widen, bias = tower.layer("head.mlp.fc1")
    if ranges is None:
        hidden = graph.linear(tower.norm(pooled, gain, offset), widen, bias)
    else:
        # Without its gain, every channel has about the same range.
        plain = tower.norm(pooled, np.ones(WIDTH), np.zeros(WIDTH))
        hidden = graph.linear_int8(plain, widen * gain[:, None], bias + offset @ widen)
    graph.output("pooled", graph.op("Add", pooled, tower.narrow(hidden, "head.mlp")))
    return tower


def _pool(tower: Tower, tokens: str) -> str:
    """The head's attention over the whole photo, then uniform weights over each 2x2 window.

    Its one query is constant and pooling is linear, so tokens are pooled before they are projected.
    """
    graph = tower.graph
    to_query, to_key, to_value = np.split(tower.tensor("head.attention.in_proj_weight"), 3)
    query_bias, _, value_bias = np.split(tower.tensor("head.attention.in_proj_bias"), 3)
    query = (to_query @ tower.tensor("head.probe").ravel() + query_bias).reshape(HEADS, -1)
    probes = np.einsum("hd,hdw->wh", query, to_key.reshape(HEADS, -1, WIDTH))
    logits = graph.op("MatMul", tokens, probes / np.sqrt(WIDTH / HEADS))
    attention = graph.op("Softmax", graph.op("Transpose", logits, perm=[0, 2, 1]))
    by_head = graph.op("Reshape", graph.op("MatMul", attention, tokens), [HEADS, 1, WIDTH])
    photo = graph.op("MatMul", by_head, to_value.reshape(HEADS, -1, WIDTH).transpose(0, 2, 1))
    out, out_bias = tower.layer("head.attention.out_proj")
    photo = graph.op("MatMul", graph.op("Reshape", photo, [1, WIDTH]), out)

    half = np.repeat(np.eye(SIDE // 2), 2, axis=1) / 2
    cells = graph.op("MatMul", np.kron(half, half), graph.op("Reshape", tokens, [-1, WIDTH]))
    cells = graph.op("MatMul", cells, to_value.T @ out)
    return graph.op("Add", graph.op("Concat", photo, cells, axis=0), value_bias @ out + out_bias)


def text_tower(weights: Weights, ranges: Ranges | None) -> Tower:
    """tokens (1, 64, 768), looked up in the token table -> pooled (1, 768)."""
    tower = Tower(weights, "text", ranges)
    graph = tower.graph
    tokens = graph.input("tokens", np.float32, [1, TEXT_TOKENS, WIDTH])
    tokens = graph.op("Add", tokens, tower.tensor("embeddings.position_embedding.weight"))
    for number in range(BLOCKS):
        tokens = tower.block(tokens, number)
    last = graph.op("Gather", tokens, TEXT_TOKENS - 1, axis=1)
    last = tower.norm(last, *tower.layer("final_layer_norm"))
    graph.output("pooled", graph.linear(last, *tower.layer("head")))
    return tower
