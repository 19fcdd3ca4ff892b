"""Opening a prepared graph in ONNX Runtime."""

from pathlib import Path

import onnxruntime

from indexing.siglip2.files import ModelUnavailable, Precision


def open_session(
    graph: Path, threads: int, precision: Precision = "int8"
) -> onnxruntime.InferenceSession:
    """A session that several threads may run at once, each call on `threads` cores."""
    if not graph.is_file():
        raise ModelUnavailable("The model is not ready yet.")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    if precision == "int8":
        # These graphs are fused already. The runtime's own fusions are slower, and its plan of
        # all buffers comes on top of the memory that a first run took.
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
        options.enable_mem_pattern = False
    return onnxruntime.InferenceSession(graph, options, providers=["CPUExecutionProvider"])
