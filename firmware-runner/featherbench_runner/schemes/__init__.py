"""The built-in schemes of `crypto/`."""
