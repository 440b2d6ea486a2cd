"""Vector files, in the layouts that the kinds describe."""
