"""SigLIP 2 (B/16, 224 pixels) on ONNX Runtime: preparing its two towers and running them."""

import os

# ONNX Runtime reports to Microsoft unless this is set before it loads. Its own
# `disable_telemetry_events()` comes too late, and leaves the device id and the uploader.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
