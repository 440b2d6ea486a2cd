"""Follows secrets through the executed binary. docs/explanations/leaks.md describes the method."""
