"""One module per simulator or device; `device.py` has the contract."""
