"""SigLIP 2 (B/16, 224 pixels) on ONNX Runtime: preparing its two towers and running them."""
