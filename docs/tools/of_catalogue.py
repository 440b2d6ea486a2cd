"""Tables of the schemes and the targets, from their data files."""

from collections import defaultdict

from blocks import code_list, table

from featherbench_db.published.boards import model_error
from featherbench_runner.backends.registry import simulator_for
from featherbench_runner.kinds import find_kind
from featherbench_runner.schemes.catalogue import schemes
from featherbench_runner.targets.core import HOST
from featherbench_runner.targets.target import targets

_TARGETS = [it for it in targets() if it.name != HOST]


def scheme_list() -> str:
    rows = [
        (
            *(f"`{name}`", find_kind(it.kind).noun, it.standing, code_list(it.implementations)),
            "the designers'" if it.vectors.official else "our own",
        )
        for name, it in sorted(schemes().items(), key=lambda pair: (pair[1].kind, pair[0]))
    ]
    return table(("Scheme", "Kind", "Standing", "Implementations", "Known answers"), rows)


def weak_schemes() -> str:
    rows = [
        (f"`{name}`", it.security.weak)
        for name, it in schemes().items()
        if it.security and it.security.weak
    ]
    return table(("Scheme", "Why it is weak"), rows)


def target_errors() -> str:
    rows, unknown = [], defaultdict(list)
    for it in _TARGETS:
        label = f"`{simulator_for(it).accuracy}`"
        if board := model_error(it.name):
            against = f"{board.rows} implementations on the {board.board} at {board.mhz:g} MHz"
            errors = (board.median_percent, board.p90_percent, board.worst_percent)
            rows.append((f"`{it.name}`", label, against, *map(str, errors)))
        elif it.verilog and it.name == it.core_name:
            against = f"{it.verilog.calls} calls on its Verilog"
            rows.append((f"`{it.name}`", label, against, "", "", f"{it.verilog.worst_percent:g}"))
        else:
            unknown[label].append(it.name)
    rows += [(code_list(names), it, "Not compared", "", "", "") for it, names in unknown.items()]
    headings = ("Target", "Label", "Compared with", "Median:", "90th percentile:", "Worst:")
    return table(headings, rows)
