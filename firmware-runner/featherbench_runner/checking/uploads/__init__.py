"""Checking other people's code: what it is, what is expected of it, and why it failed."""
