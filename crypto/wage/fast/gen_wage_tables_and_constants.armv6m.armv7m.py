"""wage_tables: SB, WGP, then two words of constants for every four rounds."""

from wage_formulas import ROUNDS, constants, print_bytes, print_tables

if __name__ == "__main__":
    print_tables()
    print("/* Four rounds to a line: their constants for S19, then those for the feedback. */")
    sequence = constants(2 * (ROUNDS + 1))
    for start in range(0, len(sequence), 8):
        print_bytes(sequence[start : start + 8 : 2] + sequence[start + 1 : start + 8 : 2])
