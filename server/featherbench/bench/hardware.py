"""The AES core against Aziz and Ikram's, and the CCM engine's stride."""

from collections.abc import Iterator

from featherbench_runner.fpga.design import find_design
from featherbench_runner.studies.fpga_simulation import check_and_time
from featherbench_runner.studies.fpga_synthesis import synthesise

from .figure import Figure


def figures() -> Iterator[Figure]:
    core, name = synthesise(find_design("aes128"), "xc3s"), "AES core on xc3s"
    yield Figure(name, "LUTs", core.luts, 962, rival="481 slices, which hold 962 (Aziz and Ikram)")
    yield Figure(name, "block RAMs", core.block_rams, 10, rival="10 (Aziz and Ikram)")
    yield Figure(name, "cycles a block", core.cycles_per_block, 11)
    for cores, target in ((1, 22), (2, 11)):
        cycles, _ = check_and_time(find_design("aes128-ccm", cores))
        yield Figure(f"CCM engine with --cores {cores}", "cycles a block", cycles, target)
