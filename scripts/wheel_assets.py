"""The hatchling hook that puts the ciphers, the dashboard, the manual and the modem in a wheel."""

import os
import subprocess
import sys
import sysconfig
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Where `featherbench_runner.system.paths.asset` looks.
_ASSETS = ("crypto", "web/dist", "docs/dist", "wasm/dist", "LICENSE")


class WheelAssets(BuildHookInterface[Any]):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        root = Path(self.root)
        # pip's build isolation must not reach the environment that set-up makes.
        env = {name: value for name, value in os.environ.items() if not name.startswith("PYTHON")}
        setup = [sys.executable, str(root / "scripts/setup.py"), "--for-wheel"]
        subprocess.run(setup, check=True, env=env)
        for asset in _ASSETS:
            build_data["force_include"][str(root / asset)] = f"featherbench_runner/assets/{asset}"
        build_data["pure_python"] = False
        build_data["tag"] = f"py3-none-{sysconfig.get_platform().replace('-', '_')}"
