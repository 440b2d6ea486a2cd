"""Prints the table that does SubBytes and MixColumns for a byte in row 0.

Rotating an entry left by 8 bits a row serves the other rows. Its byte 1 is the plain S-box."""

from aes_formulas import sbox, times_x

print(f"/* Generated.\n\n{__doc__} */")
print('    .section .rodata.aes_column_table, "a", %progbits')
print("    .balign 4")
print("    .global aes_column_table")
print("aes_column_table:")
for value in sbox():
    column = (times_x(value), value, value, times_x(value) ^ value)
    print("    .byte " + ", ".join(f"0x{cell:02x}" for cell in column))
