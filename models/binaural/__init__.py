"""The binaural Conv-TasNet: its network, its scenes and its training."""
