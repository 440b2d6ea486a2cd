"""Cycles, sizes, profiles and leaks."""
