"""Prints the S-box. The AVR reads it from flash, by the low byte of its address."""

from aes_formulas import sbox

print("#ifdef __AVR__")
print('    .section .progmem.aes_sbox, "a"\n    .balign 256')
print("#else")
print('    .section .rodata.aes_sbox, "a"')
print("#endif")
print("    .global aes_sbox\naes_sbox:")
print("\n".join(f"    .byte {value}" for value in sbox()))
