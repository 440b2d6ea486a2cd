//! GNU Radio's stock OFDM frame: two sync words, a header symbol and an uncoded payload.

mod header;
mod receive;
mod transmit;

use std::f32::consts::SQRT_2;
use std::sync::LazyLock;

pub use receive::{DETECTOR, receive};
pub use transmit::transmit;

use crate::carriers::{DATA, SYMBOL, from_signs};
use crate::constellation::{Constellation, Modulation};
use crate::fft::Block;
use crate::wifi::pilot_polarity;

pub const PREAMBLE: usize = 2 * SYMBOL;
/// From GNU Radio 3.8 on, QPSK points are twice the size that the paper's version sent.
const STOCK_AMPLITUDE: f32 = 2.0;
const HEADER_SEED: u8 = 0x6f;
const BODY_SEED: u8 = 0x7f;

static SYNC_WORDS: LazyLock<[Block; 2]> = LazyLock::new(|| {
    [
        from_signs("0+0-0+0-0-0-0+0-0+0-0-0-0-0+0-0+0+0+0-0+0+0+0-0+0+0+0", SQRT_2.into()),
        from_signs("----++---+-+++++-----+--+-0+-+++-+++-++++-+---+-+----", 1.0.into()),
    ]
});

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub modulation: Modulation,
    pub scramble: bool,
    pub polarity_pilots: bool,
    pub stock_amplitude: bool,
}

impl Settings {
    pub fn frame_samples(self, body_bytes: usize) -> usize {
        PREAMBLE + SYMBOL * (1 + self.points(body_bytes).div_ceil(DATA))
    }

    fn points(self, body_bytes: usize) -> usize {
        (8 * body_bytes).div_ceil(self.modulation.bits())
    }

    /// The header is symbol 0.
    fn polarity(self, symbol: usize) -> f32 {
        if self.polarity_pilots { pilot_polarity(symbol) } else { 1.0 }
    }

    /// Scrambles or descrambles, if the waveform does: s[n] = s[n-1] ^ s[n-5] ^ s[n-7].
    fn whiten(self, bytes: &mut [u8], seed: u8) {
        if self.scramble {
            let mut last_eight = seed;
            for byte in bytes {
                *byte ^= last_eight;
                for _ in 0..8 {
                    let next = (last_eight >> 7 ^ last_eight >> 3 ^ last_eight >> 1) & 1;
                    last_eight = last_eight >> 1 | next << 7;
                }
            }
        }
    }
}

pub fn constellation(modulation: Modulation) -> &'static Constellation {
    const QAM16_I: [i8; 16] = [1, -1, 3, -3, -3, 3, -1, 1, -3, 3, -1, 1, 1, -1, 3, -3];
    const QAM16_Q: [i8; 16] = [-1, -1, -3, -3, -1, -1, -3, -3, 3, 3, 1, 1, 3, 3, 1, 1];
    const QAM64: [i8; 8] = [-7, -5, -1, -3, 7, 5, 1, 3];
    const SIGNS: [i8; 2] = [-1, 1];
    static ALL: LazyLock<[Constellation; 4]> = LazyLock::new(|| {
        Modulation::ALL.map(|modulation| {
            Constellation::new(modulation, |label| match modulation {
                Modulation::Bpsk => (SIGNS[label], 0),
                Modulation::Qpsk => (SIGNS[label % 2], SIGNS[label / 2]),
                Modulation::Qam16 => (QAM16_I[label], QAM16_Q[label]),
                Modulation::Qam64 => (QAM64[label / 8], QAM64[label % 8]),
            })
        })
    });
    &ALL[modulation as usize]
}

/// Regroups a stream of `from`-bit values into `to`-bit ones, low bits first, filled up with zeros.
fn regroup(values: &[u8], from: usize, to: usize) -> Vec<u8> {
    match (from, to) {
        (1, 8) => return pack::<8>(values),
        (2, 8) => return pack::<4>(values),
        _ => {}
    }
    let mut groups = Vec::with_capacity((values.len() * from).div_ceil(to));
    let (mut waiting, mut count) = (0u32, 0);
    for &value in values {
        waiting |= u32::from(value) << count;
        count += from;
        while count >= to {
            groups.push((waiting & ((1 << to) - 1)) as u8);
            waiting >>= to;
            count -= to;
        }
    }
    groups.extend((count > 0).then_some(waiting as u8));
    groups
}

/// The common cases of [`regroup`], with `N` values to a byte.
fn pack<const N: usize>(values: &[u8]) -> Vec<u8> {
    let byte = |group: &[u8]| group.iter().rev().fold(0, |byte, value| byte << (8 / N) | value);
    let (groups, rest) = values.as_chunks::<N>();
    let mut bytes: Vec<u8> = groups.iter().map(|group| byte(group)).collect();
    bytes.extend((!rest.is_empty()).then(|| byte(rest)));
    bytes
}
