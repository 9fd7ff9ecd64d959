"""What the models share: the corpus, its augmentation, layers, losses and the training loop."""
