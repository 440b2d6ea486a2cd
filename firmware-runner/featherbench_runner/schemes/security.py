"""Where a scheme stands: who vouches for it, what it claims, and what is known against it."""

from typing import Literal

from ..system.tables import Table

# A NIST standard; in the last round of NIST's competition, or in an earlier one, and not selected;
# another body's standard; research; broken.
Standing = Literal["standard", "finalist", "candidate", "other-standard", "research", "broken"]


class Attack(Table):
    result: str  #: What the attack achieves.
    source: str  #: Its authors and title.


class Security(Table):
    source: str  #: Where its standing, its claim and its data limit come from.
    claim: str  #: The security that its designers claim.
    #: What a repeated nonce costs. A MAC says that beside its bounds.
    repeated_nonce: str | None = None
    weak: str | None = None  #: Why it should not be chosen for its speed or size alone.
    attacks: tuple[Attack, ...] = ()  #: The attacks that matter to a user. They are no survey.


class BoundTerm(Table):
    """`factor * q**messages * l**blocks / 2**bits`, for q messages of l blocks each."""

    #: The term is `factor * q^messages * l^blocks / 2^bits`, for q messages of l blocks.
    factor: float = 1
    messages: int = 0  #: The exponent of q.
    blocks: int = 0  #: The exponent of l.
    bits: int  #: The exponent of 2.


class MacSecurity(Table):
    """Bounds on the chance that one forgery succeeds, if the cipher or permutation is ideal."""

    construction: str  #: The name of the mode.
    block_bytes: int  #: The size of the blocks that l counts.
    length_blocks: int = 0  #: Blocks that the MAC adds to each message.
    most_blocks: int | None = None  #: Past this many, a new hash key stops the bound from growing.
    forgery: tuple[BoundTerm, ...]  #: Terms whose sum bounds the chance that one forgery succeeds.
    #: The same when nonces repeat. A MAC with no nonce leaves it out.
    forgery_with_repeated_nonces: tuple[BoundTerm, ...] | None = None
    repeated_nonce: str  #: What a repeated nonce costs, shown beside the bounds.
    caveat: str | None = None  #: Another sentence to show beside them.
