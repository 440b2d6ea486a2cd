"""`serve`, `worker`, `token` and `openapi`: running Featherbench as a service."""

import os
import socket
from datetime import UTC, datetime
from typing import Annotated, Unpack

from typer import Argument, Option

from featherbench_db import quotas, tokens, workers
from featherbench_db.models import DEFAULT_STORAGE_BYTES
from featherbench_db.uploads import LOCAL
from featherbench_runner.system.errors import BadInput, CheckFailed
from featherbench_runner.system.parallel import default_slots
from featherbench_runner.system.variables import Variable
from featherbench_runner.targets.target import find_target

from ..library.arguments import named_targets, split
from ..library.boards import BoardOptions, take_board
from ..logs import configure_logs
from ..settings import data_folder, open_database
from .options import AsJson, ChipFile, Data, Megahertz, with_board_options
from .output import print_json, print_table, say

DEFAULT_PORT = 8000
Slots = Annotated[int | None, Option(min=1, max=64, help="Units to run at once, over all targets.")]
Verbose = Annotated[
    bool, Option("--verbose", "--json", help="Log every request and unit, as JSON.")
]

_WORKER_NICENESS = 15  # so that a server on the same host answers first


def serve(
    host: Annotated[
        str, Option(help="Bound to anything but loopback, writes need a token.")
    ] = "127.0.0.1",
    port: Annotated[
        int, Option(min=0, max=65535, envvar=Variable.PORT.value, help="The port to listen on.")
    ] = DEFAULT_PORT,
    sweep: Annotated[bool, Option(help="Fill the charts, behind other jobs.")] = True,
    worker: Annotated[bool, Option(help="Run jobs in this process too.")] = True,
    slots: Slots = None,
    with_tokens: Annotated[
        bool, Option("--tokens", help="Ask for tokens on loopback too, behind a proxy.")
    ] = False,
    closed: Annotated[bool, Option("--closed", help="Reading needs a token too.")] = False,
    verbose: Verbose = False,
    data: Data = None,
) -> None:
    """Serve the dashboard and the API."""
    from .. import serving

    configure_logs(verbose)
    own_slots = (slots or default_slots()) if worker else 0
    serving.serve(
        open_database(data),
        data_folder(data),
        host,
        port,
        sweep=sweep,
        slots=own_slots,
        closed=closed,
        tokens=with_tokens,
    )


@with_board_options
def worker(
    target: Annotated[
        str, Option("--target", "-t", help="By default all that this machine has.")
    ] = "",
    slots: Slots = None,
    check: Annotated[
        bool, Option("--check", help="Only test for a live worker on this host.")
    ] = False,
    verbose: Verbose = False,
    data: Data = None,
    mhz: Megahertz = None,
    chip_file: ChipFile = None,
    allow_uploads: Annotated[
        bool, Option("--allow-uploads", help="Run other people's uploads on the board too.")
    ] = False,
    **board: Unpack[BoardOptions],
) -> None:
    """Run the jobs of a database that a server shares, or with --board those for that board."""
    if check:
        with open_database(data).reading() as session:
            if socket.gethostname() not in (each.host for each in workers.live_workers(session)):
                raise CheckFailed("No worker on this host has a heartbeat.")
        return
    from .. import serving
    from ..jobs.on_board import Offer, make_offer

    configure_logs(verbose)
    if settings := take_board(board):
        names, own_chip = named_targets(target, chip_file)
        if len(set(names)) != 1:
            raise BadInput("A board is one target; name just that one.")
        offer = Offer(settings, find_target(names[0], mhz, own_chip), allow_uploads)
        make_offer(offer)
        serving.serve_queues(open_database(data), data_folder(data), [offer.queue], 1)
        return
    if mhz or chip_file or allow_uploads:
        raise BadInput("--mhz, --chip-file and --allow-uploads need --board HOST:PORT.")
    os.nice(_WORKER_NICENESS)
    serving.work(open_database(data), data_folder(data), split(target), slots or default_slots())


def token(
    owner: Annotated[
        str | None, Argument(help="Whose token to make. With no name, list them.")
    ] = None,
    quota: Annotated[int, Option(min=0, max=2**31 - 1, help="Measurements a day.")] = 20_000,
    storage: Annotated[
        int, Option(min=0, max=2**31 - 1, help="MiB of uploads, and of what jobs make of them.")
    ] = DEFAULT_STORAGE_BYTES >> 20,
    revoke: Annotated[
        bool, Option("--revoke", help="Revoke the owner's tokens instead, and end their jobs.")
    ] = False,
    as_json: AsJson = False,
    data: Data = None,
) -> None:
    """Make, list or revoke access tokens."""
    if owner is None and not revoke:
        _list_tokens(data, as_json)
        return
    if not owner or owner == LOCAL or not owner.isprintable() or len(owner) > 64:
        raise BadInput(f"Name an owner: 1 to 64 printable characters, and not {LOCAL!r}.")
    with open_database(data).writing() as session:
        if revoke and not (revoked := tokens.revoke_tokens(session, owner)):
            raise BadInput(f"{owner} has no token to revoke.")
        secret = None if revoke else tokens.create_token(session, owner, quota, storage << 20)
    if as_json:
        made = {"token": secret, "quota": quota, "storage_bytes": storage << 20}
        print_json({"owner": owner} | ({"revoked": revoked} if revoke else made))
    elif secret:
        print(secret)
    say(
        f"Revoked {revoked} token(s), and cancelled the owner's open jobs."
        if revoke
        else "Only its hash is stored: it cannot be shown again."
    )


def _list_tokens(data: Data, as_json: bool) -> None:
    with open_database(data).reading() as session:
        rows = [
            {
                "owner": row.owner,
                "quota": row.quota,
                "created": f"{datetime.fromtimestamp(row.created_at, UTC):%Y-%m-%d}",
                "revoked": row.revoked_at is not None,
                "used": quotas.used_today(session, row.owner),
                "storage_bytes": row.storage_bytes,
                "stored_bytes": quotas.stored_bytes(session, row.owner),
            }
            for row in tokens.list_tokens(session)
        ]
    if as_json:
        print_json(rows)
    else:
        headings = ("owner", "quota", "created", "revoked", "used", "storage (B)", "stored (B)")
        print_table(headings, [list(row.values()) for row in rows])
        say("`featherbench token NAME` makes one.")


def openapi(as_json: AsJson = True, data: Data = None) -> None:
    """Print the OpenAPI document of the HTTP interface."""
    from ..api.app import describe_api

    print_json(describe_api().openapi())
