"""Cores and chips, as validated data."""
