"""What can be measured, what the papers published, and the sources to download."""

import functools
from typing import Literal

from fastapi import APIRouter, HTTPException, Response
from pydantic import BaseModel

from featherbench_db.published import Paper, PublishedFigure, papers, published_figures
from featherbench_db.published.boards import ModelError, board_figures, model_error, nist_paper
from featherbench_runner.backends.device import Accuracy
from featherbench_runner.backends.registry import simulator_for
from featherbench_runner.building.program import Sizes
from featherbench_runner.building.toolchain import LEVELS
from featherbench_runner.kinds import kinds, operation_names, operations_by_kind
from featherbench_runner.kinds.common.kind import Kind as KindOfScheme
from featherbench_runner.kinds.common.permutation import PERMUTATION
from featherbench_runner.kinds.common.public_key import (
    CIPHERTEXT,
    PUBLIC_KEY,
    SECRET_KEY,
    SIGNATURE,
    PublicKeyKind,
)
from featherbench_runner.kinds.xof import LONGEST_CUSTOMISATION, Xof
from featherbench_runner.planning.downloads import firmware_archive, source_archive
from featherbench_runner.schemes import catalogue
from featherbench_runner.schemes.security import Security
from featherbench_runner.targets.chip import chips
from featherbench_runner.targets.core import Core, VerilogCheck
from featherbench_runner.targets.parts import Part, parts
from featherbench_runner.targets.target import find_target, targets

from .state import Viewer

router = APIRouter(tags=["catalogue"])
_PUBLIC_KEY_SIZES = {
    "secret key": SECRET_KEY,
    "public key": PUBLIC_KEY,
    "signature": SIGNATURE,
    "ciphertext": CIPHERTEXT,
}


class KnownLeak(BaseModel):
    cause: str  # as a finding gives it
    why: str
    on: list[str]  # the cores; empty for all


class Implementation(BaseModel):
    name: str
    summary: str
    targets: list[str]
    leaks: list[KnownLeak]


class Scheme(BaseModel):
    name: str
    title: str
    kind: str
    standing: catalogue.Standing
    designers: str
    summary: str
    security_bits: int | None
    data_limit: str | None
    security: Security | None
    longest_message: int | None  # where the mode can encode no more
    colour: int
    key_bytes: int
    nonce_bytes: int
    output_bytes: int  # 0 where the caller chooses it
    longest_ad: int | None  # of an XOF: its customisation string
    official_vectors: bool
    mac: catalogue.MacSecurity | None
    operations: list[str]
    operations_by_kind: dict[str, list[str]]  # P-256 is compared under two kinds
    public_key_sizes: dict[str, int]  # in bytes, by noun; empty for a symmetric scheme
    implementations: list[Implementation]


class Target(BaseModel):
    name: str
    title: str
    accuracy: Accuracy
    compilers: list[str]
    options: dict[str, str]
    flash_bytes: int
    ram_bytes: int
    core: str  # itself, unless it is a chip
    mhz: float  # its usual clock
    min_mhz: float | None  # of a chip, as are the next three
    max_mhz: float | None
    sleep_microamps: float | None
    boards: list[str]
    part: str | None  # the chip whose current stands for its own
    model_error: ModelError | None  # None where none is known
    verilog: VerilogCheck | None = None  # of its core


class Operation(BaseModel):
    name: str
    doing: str | None  # for headings; a length follows, unless it is fixed
    takes_ad: bool
    fixed_length: bool
    ad_noun: str
    varies: bool  # with public randomness, so its figure is a median
    usual_output_bytes: int  # 0 unless the output's length is an input


class Kind(BaseModel):
    name: str
    title: str
    noun: str
    output_title: str
    fixed_output_noun: str  # after its size: "128-bit tag"
    takes_packets: bool
    is_public_key: bool
    operations: list[Operation]  # all that a scheme of it can have, the main one first
    upload_operations: list[str]  # those that every upload of it has


class Catalogue(BaseModel):
    kinds: list[Kind]
    schemes: list[Scheme]
    targets: list[Target]
    parts: list[Part]
    levels: list[str]


class Published(BaseModel):
    papers: list[Paper]
    figures: list[PublishedFigure]


def _kind_view(kind: KindOfScheme) -> Kind:
    offered = [operation for each in kind.interfaces for operation in each.operations]
    takes_ad = {each.name for each in offered if each.takes_ad}
    views = {
        each.name: Operation(
            name=each.name,
            doing=each.doing,
            takes_ad=each.name in takes_ad,
            fixed_length=each.fixed_length is not None,
            ad_noun=each.ad_noun,
            varies=each.varies,
            usual_output_bytes=each.output_length(Sizes(), None),
        )
        for each in (*offered, PERMUTATION)
    }
    uploaded = [{it.name for it in each.operations} for each in kind.interfaces if each.in_uploads]
    return Kind(
        name=kind.name,
        title=kind.title,
        noun=kind.noun,
        output_title=kind.output_title,
        fixed_output_noun=kind.fixed_output_noun,
        takes_packets=kind.takes_packets,
        is_public_key=isinstance(kind, PublicKeyKind),
        operations=list(views.values()),
        upload_operations=[n for n in views if uploaded and all(n in each for each in uploaded)],
    )


def _scheme_view(scheme: catalogue.Scheme, position: int) -> Scheme:
    offered = {core.name: scheme.offered_on(core) for core in targets()}
    sizes = scheme.sizes
    return Scheme(
        **scheme.model_dump(exclude={"colour", "implementations"}),
        colour=position if scheme.colour is None else scheme.colour,
        key_bytes=sizes.key,
        nonce_bytes=sizes.nonce,
        output_bytes=sizes.output,
        longest_ad=sizes.of(LONGEST_CUSTOMISATION) if scheme.kind == Xof.name else None,
        official_vectors=scheme.vectors.official,
        operations=operation_names(scheme.interface, sizes),
        operations_by_kind=operations_by_kind(scheme.interface, sizes),
        public_key_sizes={
            noun: sizes.of(macro) for noun, macro in _PUBLIC_KEY_SIZES.items() if sizes.of(macro)
        },
        implementations=[
            Implementation(
                name=name,
                summary=each.summary,
                targets=[t for t in offered if name in offered[t]],
                leaks=[KnownLeak(cause=c, **it.model_dump()) for c, it in each.leaks.items()],
            )
            for name, each in scheme.implementations.items()
        ],
    )


def target_view(target: Core) -> Target:
    chip = chips().get(target.name) or target.chip
    return Target(
        name=target.name,
        title=target.title,
        accuracy=simulator_for(target).accuracy,
        compilers=list(target.compilers),
        options=dict(target.offered_options),
        flash_bytes=target.flash_bytes,
        ram_bytes=target.ram_bytes,
        core=target.core_name,
        mhz=target.mhz,
        min_mhz=chip.clock.min_mhz if chip else None,
        max_mhz=chip.clock.max_mhz if chip else None,
        sleep_microamps=chip.current.sleep_microamps if chip else None,
        boards=list(chip.boards) if chip else [],
        part=chip.name if chip else target.part,
        model_error=model_error(target.name),
        verilog=target.verilog,
    )


@functools.cache
def catalogue_view() -> Catalogue:
    schemes = [_scheme_view(each, i) for i, each in enumerate(catalogue.schemes().values())]
    return Catalogue(
        kinds=list(map(_kind_view, kinds().values())),
        schemes=schemes,
        targets=list(map(target_view, targets())),
        parts=list(parts().values()),
        levels=list(LEVELS),
    )


@router.get("/catalogue")
def get_catalogue(viewer: Viewer) -> Catalogue:
    """The built-in schemes, their kinds, and the targets."""
    return catalogue_view()


@router.get("/published")
def get_published(viewer: Viewer) -> Published:
    """The papers' and NIST's own figures."""
    return Published(
        papers=[*papers(), nist_paper()], figures=published_figures() + board_figures()
    )


def zip_response(content: bytes, name: str) -> Response:
    """`name` must not be a user's text."""
    disposition = f'attachment; filename="{name}.zip"'
    return Response(
        content, media_type="application/zip", headers={"Content-Disposition": disposition}
    )


@router.get("/source/{scheme}/{implementation}/{target}", response_class=Response)
def download_source(
    scheme: str,
    implementation: str,
    target: str,
    viewer: Viewer,
    mhz: float | None = None,
    layout: Literal["flat", "firmware"] = "flat",
) -> Response:
    """A built-in implementation as a zip. `flat` has its files just as they are measured, and can
    be uploaded again. `firmware` is the folder that `source` writes."""
    if scheme not in catalogue.schemes():
        raise HTTPException(404, "There is no such built-in scheme.")
    core = find_target(target, mhz)
    archive_of = firmware_archive if layout == "firmware" else source_archive
    archive = archive_of(catalogue.find_scheme(scheme), implementation, core)
    return zip_response(archive, f"{scheme}-{implementation}-{core.name}")
