"""`synth`: a Verilog design's area and speed."""

from typing import Annotated

from typer import Argument, Option

from ..jobs.synthesising import SYNTHESIS, SynthesisRequest, synthesis_products
from ..products import store_local
from ..settings import open_database
from .options import AsJson, Data
from .output import print_json, print_table, say

_COLUMNS = {
    "title": "design",
    "chip": "chip",
    "luts": "LUTs",
    "flip_flops": "flip-flops",
    "block_rams": "block RAMs",
    "cycles_per_block": "cycles a block",
    "fmax_mhz": "MHz",
    "mbps": "Mbit/s",
}


def synth(
    scheme: Annotated[str, Argument(help="aes128 for the core, aes128-ccm for the whole engine.")],
    family: Annotated[
        str, Option(help="xc3s (Spartan-3: cell counts) or ecp5 (routed, with a clock).")
    ],
    cores: Annotated[int, Option(help="AES cores in the CCM engine: 1 or 2.")] = 1,
    seed: Annotated[int, Option(help="Of the ECP5's placement.")] = 1,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Simulate a Verilog design on known answers, then synthesise it.

    With --json: {luts, flip_flops, block_rams, cycles_per_block, fmax_mhz} and the tools.
    """
    given = {"scheme": scheme, "family": family.lower(), "cores": cores, "seed": seed}
    products = synthesis_products(SynthesisRequest.model_validate(given), say)
    with open_database(data).writing() as session:
        store_local(session, [products])
    found = products.output[SYNTHESIS]
    if as_json:
        print_json(found)
        return
    print_table(list(_COLUMNS.values()), [[found[name] for name in _COLUMNS]])
    clock = f"seed {seed}" if found["fmax_mhz"] else "no open tool times this chip"
    say(f"Passed {found['checked']}. {', '.join(found['tools'])}; {clock}.")
