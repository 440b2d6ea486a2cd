//! Removes a frequency offset and transforms one symbol.

use std::f64::consts::TAU;

use crate::carriers::Row;
use crate::fft::Block;
use crate::math::{Complex, quick_phasor};
use crate::spectrum::Planes;

pub struct Tuner {
    /// In radians a sample.
    pub offset: f64,
    /// The sample at which the correction's phase is zero.
    origin: usize,
    correction: Planes,
}

impl Tuner {
    #[inline(always)]
    pub fn new(offset: f64, origin: usize) -> Self {
        let turns = (-offset / TAU) as f32;
        Self { offset, origin, correction: Planes::from_fn(|n| quick_phasor(turns * n as f32)) }
    }

    /// Bins that still have to be turned by [`Tuner::phase_at`].
    #[inline(always)]
    pub fn bins(&self, samples: &[Complex], window: usize) -> Planes {
        let samples: &Block = samples[window..].first_chunk().expect("a whole window");
        Planes::from_fn(|n| samples[n] * self.correction.at(n)).spectrum()
    }

    pub fn phase_at(&self, window: usize) -> f64 {
        -self.offset * (window as f64 - self.origin as f64)
    }

    #[inline(always)]
    pub fn row(&self, samples: &[Complex], window: usize) -> Row {
        Row::from_planes(&self.bins(samples, window)).turned(self.phase_at(window), 0.0)
    }
}
