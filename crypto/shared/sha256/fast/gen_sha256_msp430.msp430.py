from sha256_narrow import generate
from sha_msp430 import Msp430

print(generate(Msp430(), ".rodata"))
