//! The sequence s[n] = s[n-7] ^ s[n-4]. A state is the last seven bits, the newest lowest.

use std::sync::LazyLock;

const PERIOD: usize = 127;

pub fn sequence(mut state: u8) -> impl Iterator<Item = u8> {
    std::iter::repeat_with(move || {
        let bit = (state >> 6 ^ state >> 3) & 1;
        state = (state << 1 | bit) & 0x7f;
        bit
    })
}

/// The sequence as bytes, low bit first. It repeats after 127 bytes too.
pub fn bytes(state: u8) -> impl Iterator<Item = u8> {
    let mut bits = sequence(state);
    let period: [u8; PERIOD] = std::array::from_fn(|_| {
        (0..8).zip(&mut bits).fold(0, |byte, (place, bit)| byte | bit << place)
    });
    period.into_iter().cycle()
}

/// The state that gives `first`, low bit first, as its first seven bits.
pub fn state_before(first: u8) -> u8 {
    let after = first.reverse_bits() >> 1;
    (0..7).fold(after, |state, _| state >> 1 | ((state ^ state >> 4) & 1) << 6)
}

/// SIGNAL is symbol 0.
pub fn pilot_polarity(symbol: usize) -> f32 {
    static BITS: LazyLock<Vec<u8>> = LazyLock::new(|| sequence(0x7f).take(PERIOD).collect());
    1.0 - 2.0 * f32::from(BITS[symbol % PERIOD])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn all_ones_gives_the_standards_sequence() {
        let first: Vec<u8> = bytes(0x7f).take(2).map(u8::reverse_bits).collect();
        assert_eq!(first, [0b0000_1110, 0b1111_0010]);
    }

    #[test]
    fn every_state_is_found_from_its_first_bits() {
        for state in 1..128 {
            assert_eq!(state_before(bytes(state).next().unwrap()), state);
        }
    }
}
