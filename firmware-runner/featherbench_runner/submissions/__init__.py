"""Other people's code: reading an archive, and finding its implementations."""
