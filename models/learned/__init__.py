"""The learned predictors of intelligibility, and their training."""
