"""The paper's pairs of a scheme and a chip, and our handshakes on the same cores."""

from dataclasses import dataclass
from typing import Any, Literal

from featherbench_db.models import Json
from featherbench_db.published import PublishedFigure, published_figures
from featherbench_db.published.handshakes import TotalColumn
from featherbench_runner.planning.handshakes import HandshakeRequest
from featherbench_runner.radio import native
from featherbench_runner.schemes.catalogue import find_scheme
from featherbench_runner.targets.parts import parts

from ..evidence import Evidence
from ..row import Row

CLOCK_KHZ = 16_000
_PART_REMARKS = {
    "msp430f2013": "Our handshake runs on the same core, but does not fit the F2013's memory.",
    "msp430f2370": "The paper's handshake tables label this row F2013, whose flash cannot hold "
    "WAGE.",
}


def figures() -> list[PublishedFigure]:
    return [figure for figure in published_figures() if figure.paper == "yi-gong-mandal"]


@dataclass(frozen=True)
class Device:
    scheme: str
    part: str

    @property
    def name(self) -> str:
        return f"{find_scheme(self.scheme).title}, {parts()[self.part].title}"

    @property
    def remarks(self) -> list[str]:
        return [_PART_REMARKS[self.part]] if self.part in _PART_REMARKS else []

    def cycles(self, operation: str, source: str = "paper") -> int:
        wanted = (self.scheme, self.part, operation, source)
        return next(
            f.cycles for f in figures() if (f.scheme, f.part, f.operation, f.source) == wanted
        )

    def computing_ms(self, column: TotalColumn) -> float:
        mic_cycles = self.cycles("mic", column.source)
        return (2 * self.cycles("kdf") + column.mics * mic_cycles) / CLOCK_KHZ

    def handshake(self, evidence: Evidence, protocol: str, **link: Any) -> Json | None:
        scheme, target = f"{self.scheme}/fast", parts()[self.part].target
        request = HandshakeRequest(protocol=protocol, scheme=scheme, target=target, **link)
        return evidence.handshake(request) if native.is_built() else None

    def beside(self, row: Row, handshake: Json | None, *times: Literal["cycles", "link"]) -> Row:
        """Names the code behind our figure, and how each of the times in it was got."""
        if handshake:
            client, link = handshake["ends"][0], handshake["link"]
            bases = {"cycles": f"{client['accuracy']} cycles", "link": f"{link['basis']} link rate"}
            row.implementation = f"{handshake['scheme']}/{client['implementation']}"
            row.accuracy = ", ".join(bases[name] for name in times)
        row.remarks += self.remarks
        return row
