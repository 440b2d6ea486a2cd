from sha1_narrow import generate
from sha_avr import Avr

print(generate(Avr()))
