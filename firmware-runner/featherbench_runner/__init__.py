"""Builds, verifies and measures cipher implementations on simulated cores.

CONTRIBUTING.md has the layers, each of which imports only from those below it.
"""

from ._released import RUNNER_MODULES, offer_released_modules

offer_released_modules(__name__, RUNNER_MODULES)
