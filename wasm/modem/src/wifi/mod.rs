//! IEEE 802.11a: two training fields, the SIGNAL symbol and coded data.

mod coding;
mod receive;
mod scrambler;
mod signal;
mod training;
mod transmit;
mod viterbi;

use std::sync::LazyLock;

pub use receive::{DETECTOR, receive};
pub use scrambler::pilot_polarity;
pub use transmit::transmit;

use crate::carriers::{DATA, SYMBOL};
use crate::constellation::Constellation;
use crate::constellation::Modulation::{self, Bpsk, Qam16, Qam64, Qpsk};

pub const PREAMBLE: usize = 320;
const SERVICE_BITS: usize = 16;
const TAIL_BITS: usize = 6;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rate {
    pub megabits: usize,
    pub modulation: Modulation,
    /// SIGNAL's RATE field, the first bit sent lowest.
    code: u32,
}

pub const RATES: [Rate; 8] = [
    Rate { megabits: 6, modulation: Bpsk, code: 0b1011 },
    Rate { megabits: 9, modulation: Bpsk, code: 0b1111 },
    Rate { megabits: 12, modulation: Qpsk, code: 0b1010 },
    Rate { megabits: 18, modulation: Qpsk, code: 0b1110 },
    Rate { megabits: 24, modulation: Qam16, code: 0b1001 },
    Rate { megabits: 36, modulation: Qam16, code: 0b1101 },
    Rate { megabits: 48, modulation: Qam64, code: 0b1000 },
    Rate { megabits: 54, modulation: Qam64, code: 0b1100 },
];

impl Rate {
    pub fn frame_samples(self, psdu_bytes: usize) -> usize {
        PREAMBLE + SYMBOL * (1 + self.symbols(psdu_bytes))
    }

    fn symbols(self, psdu_bytes: usize) -> usize {
        bits_through_tail(psdu_bytes).div_ceil(self.data_bits())
    }

    /// In one symbol, which lasts 4 microseconds.
    fn data_bits(self) -> usize {
        4 * self.megabits
    }

    fn coded_bits(self) -> usize {
        DATA * self.modulation.bits()
    }
}

fn bits_through_tail(psdu_bytes: usize) -> usize {
    SERVICE_BITS + 8 * psdu_bytes + TAIL_BITS
}

pub fn constellation(modulation: Modulation) -> &'static Constellation {
    static ALL: LazyLock<[Constellation; 4]> = LazyLock::new(|| {
        Modulation::ALL.map(|modulation| {
            // Gray codes, indexed with the first bit sent lowest.
            let levels: &[i8] = match modulation {
                Bpsk | Qpsk => &[-1, 1],
                Qam16 => &[-3, 3, -1, 1],
                Qam64 => &[-7, 7, -1, 1, -5, 5, -3, 3],
            };
            Constellation::new(modulation, |label| {
                let q = if modulation == Bpsk { 0 } else { levels[label / levels.len()] };
                (levels[label % levels.len()], q)
            })
        })
    });
    &ALL[modulation as usize]
}
