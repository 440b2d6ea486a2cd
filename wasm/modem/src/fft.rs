//! Unscaled 64-point transforms.
//!
//! The algorithm is named, not planned: rustfft's planner picks code by processor, which rounds
//! differently from one machine to the next.

use std::sync::LazyLock;

use rustfft::algorithm::Radix4;
use rustfft::{Fft, FftDirection};

use crate::math::{Complex, ZERO};

pub const SIZE: usize = 64;
pub type Block = [Complex; SIZE];

static FORWARD: LazyLock<Radix4<f32>> = LazyLock::new(|| Radix4::new(SIZE, FftDirection::Forward));
static INVERSE: LazyLock<Radix4<f32>> = LazyLock::new(|| Radix4::new(SIZE, FftDirection::Inverse));

fn transform(fft: &Radix4<f32>, mut input: Block) -> Block {
    let mut output = [ZERO; SIZE];
    fft.process_outofplace_with_scratch(&mut input, &mut output, &mut []);
    output
}

pub fn forward(samples: Block) -> Block {
    transform(&FORWARD, samples)
}

pub fn inverse(bins: Block) -> Block {
    transform(&INVERSE, bins)
}
