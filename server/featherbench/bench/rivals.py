"""Other people's figures that ours are compared with. Their code is not ours to ship, so these were
recorded once; the manual's page of figures gives the method."""

# Cycles to encrypt 128 bytes: the fastest code of NIST's benchmark (commit 0aee4ed) on our model.
_CHIPS = ("atmega328p", "samd21", "sam3x8e", "nrf52840")
_FINALISTS = {
    "xoodyak": (105_266, 25_956, 8_865, 9_573),
    "tinyjambu-128": (118_524, 33_894, 21_059, 16_162),
    "gift-cofb": (82_018, 32_274, 16_977, 16_821),
    "schwaemm256-128": (47_051, 21_160, 6_492, 7_554),
}
_EMILL_P256, _PQM4 = "Emill/P256-Cortex-M4", "pqm4's m4fspeed at -O3"
_KECCAK = "Adomnicai's keccak_armv7m"
# Whose code it is, and its cycles on our model.
_MODELLED = {
    ("sha3-256", "cortex-m4", "hash"): (_KECCAK, 10_707),
    ("sha3-256", "nrf52840", "hash"): (_KECCAK, 17_530),
    ("x25519", "cortex-m4", "agree"): ("Emill/X25519-Cortex-M4", 546_868),
    ("x25519", "cortex-m0plus", "agree"): ("pornin/x25519-cm0", 3_229_865),
    ("p256", "nrf52840", "keygen"): (_EMILL_P256, 322_933),
    ("p256", "nrf52840", "agree"): (_EMILL_P256, 902_027),
    ("p256", "nrf52840", "sign"): (_EMILL_P256, 374_134),
    ("p256", "nrf52840", "verify"): (_EMILL_P256, 963_685),
    ("p256", "cortex-m4", "agree"): (_EMILL_P256, 912_136),
    ("p256", "cortex-m4", "sign"): (_EMILL_P256, 368_024),
    ("p256", "cortex-m4", "verify"): (_EMILL_P256, 971_747),
    ("p256", "cortex-m0plus", "agree"): ("Emill/P256-cortex-ecdh", 4_427_665),
    ("ml-kem-768", "cortex-m4", "keygen"): (_PQM4, 605_353),
    ("ml-kem-768", "cortex-m4", "encapsulate"): (_PQM4, 623_306),
    ("ml-kem-768", "cortex-m4", "decapsulate"): (_PQM4, 668_236),
}


def finalist(scheme: str, chip: str, on_board: int) -> str:
    modelled = _FINALISTS[scheme][_CHIPS.index(chip)]
    return f"{on_board:,} on NIST's board; {modelled:,} on our model"


def record_holder(scheme: str, target: str, operation: str) -> str:
    """Empty where none was run."""
    found = _MODELLED.get((scheme, target, operation))
    return f"{found[1]:,} ({found[0]})" if found else ""
