"""Builds, verifies and measures cipher implementations on simulated cores."""
