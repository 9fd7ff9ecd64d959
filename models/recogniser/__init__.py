"""Whisper as ONNX graphs that hold no weights."""
