"""Two USRP N210s in place of the simulated channel. This has not met a real radio."""
