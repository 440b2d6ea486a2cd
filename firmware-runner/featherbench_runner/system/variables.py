"""The environment variables that Featherbench reads. The manual's list is made from these."""

import os
from enum import StrEnum


class Variable(StrEnum):
    #: The data folder, which holds the SQLite database. It is `~/.local/share/featherbench` by
    #: default, and `--data` wins over it.
    DATA = "FEATHERBENCH_DATA"
    #: Another database for results and jobs: `postgresql://USER:PASSWORD@HOST/NAME` or
    #: `sqlite:///FILE`.
    DATABASE_URL = "FEATHERBENCH_DATABASE_URL"
    #: The port of `serve` and `npm start`. It is 8000 by default, and `--port` wins over it.
    PORT = "FEATHERBENCH_PORT"
    #: The folder of fetched tools and of builds, which is safe to delete. It is
    #: `~/.cache/featherbench` by default.
    CACHE = "FEATHERBENCH_CACHE"
    #: The folder of builds alone. It is `builds` in the cache by default.
    BUILD_CACHE = "FEATHERBENCH_BUILD_CACHE"
    #: The size in MiB beyond which the builds used longest ago are dropped. It is 512 by default.
    BUILD_CACHE_MB = "FEATHERBENCH_BUILD_CACHE_MB"
    #: Where a server or a command looks for the status of a running set-up. It is `.setup` in the
    #: checkout by default.
    SETUP_NOTES = "FEATHERBENCH_SETUP_NOTES"
    #: A Python 3.11 or later that can import your own UHD, in place of the one that is fetched.
    UHD_PYTHON = "FEATHERBENCH_UHD_PYTHON"
    #: On a worker, the IPv4 address of the client's USRP. It has no default.
    USRP_CLIENT = "FEATHERBENCH_USRP_CLIENT"
    #: On a worker, the IPv4 address of the server's USRP. It has no default.
    USRP_SERVER = "FEATHERBENCH_USRP_SERVER"
    #: On a worker, the USRPs' frequency in Hz. It has no default.
    USRP_FREQUENCY = "FEATHERBENCH_USRP_FREQUENCY"
    #: On a worker, `yes` confirms that the USRPs may transmit.
    USRP_CABLED_OR_LICENSED = "FEATHERBENCH_USRP_CABLED_OR_LICENSED"
    #: On a worker, the USRPs' transmit gain in dB. It is the minimum by default.
    USRP_TX_GAIN = "FEATHERBENCH_USRP_TX_GAIN"
    #: On a worker, the USRPs' receive gain in dB. It is mid-range by default.
    USRP_RX_GAIN = "FEATHERBENCH_USRP_RX_GAIN"

    def read(self) -> str:
        """Empty where it is not set."""
        return os.environ.get(self, "")
