"""A lesson's trial on a model."""
