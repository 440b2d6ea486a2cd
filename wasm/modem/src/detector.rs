//! Finds a preamble by its repetition (Schmidl and Cox), a block of 16 samples at a time.
//!
//! No running sum outlives its window, so the result cannot depend on where the search began.

use crate::math::{Complex, ZERO, energy};

pub const BLOCK: usize = 16;
const RING: usize = 8;

/// Lengths are in blocks.
pub struct Detector {
    pub lag: usize,
    pub window: usize,
    /// The metric, from 0 to 1, that starts an attempt at a frame.
    pub threshold: f32,
    /// A position counts only if none of this many after it is better.
    pub rivals: usize,
}

#[derive(Clone, Copy)]
pub struct Reading {
    pub correlation: Complex,
    pub metric: f32,
}

#[derive(Clone, Copy, Default)]
struct Sums {
    samples: Complex,
    /// With the block one lag earlier.
    covariance: Complex,
    variance: f32,
}

impl Detector {
    /// One reading for each block that has a whole window and lag after it.
    pub fn readings(&self, samples: &[Complex]) -> impl Iterator<Item = Reading> {
        let (blocks, _) = samples.as_chunks::<BLOCK>();
        let span = self.window + self.lag;
        let mut ring = [Sums::default(); RING];
        (0..blocks.len()).filter_map(move |newest| {
            let earlier = newest.saturating_sub(self.lag);
            ring[newest % RING] =
                sums(&blocks[newest], &blocks[earlier], ring[earlier % RING].samples);
            let first = (newest + 1).checked_sub(span)?;
            let (mut correlation, mut power) = (ZERO, 0.0);
            for block in first..first + self.window {
                let (early, late) = (&ring[block % RING], &ring[(block + self.lag) % RING]);
                correlation += late.covariance;
                power += 0.5 * (early.variance + late.variance);
            }
            let metric = if power > 1e-30 { (correlation * power.recip()).norm_sqr() } else { 0.0 };
            Some(Reading { correlation, metric })
        })
    }

    /// The first peak before sample `limit` with its position, or else where to search on from.
    pub fn first_peak(&self, samples: &[Complex], limit: usize) -> Result<(usize, Reading), usize> {
        let mut peak: Option<(usize, Reading)> = None;
        for (block, reading) in self.readings(samples).enumerate() {
            if reading.metric > peak.map_or(self.threshold, |(_, best)| best.metric) {
                peak = Some((block, reading));
            }
            match peak {
                Some((best, _)) if best * BLOCK >= limit => return Err(best * BLOCK),
                Some((best, reading)) if block == best + self.rivals => {
                    return Ok((best * BLOCK, reading));
                }
                None if block * BLOCK >= limit => return Err(block * BLOCK),
                _ => {}
            }
        }
        unreachable!("the receiver keeps a look-ahead beyond the limit")
    }
}

/// Each block's mean is taken out, or a receiver's DC offset would look like a preamble.
#[inline(always)]
fn sums(block: &[Complex; BLOCK], earlier: &[Complex; BLOCK], earlier_sum: Complex) -> Sums {
    let (mut total, mut straight, mut crossed) = ([0.0f32; 4], [0.0f32; 4], [0.0f32; 4]);
    for ([a, b], [c, d]) in earlier.as_chunks().0.iter().zip(block.as_chunks().0) {
        let early = [a.re, a.im, b.re, b.im];
        let (late, swapped) = ([c.re, c.im, d.re, d.im], [c.im, c.re, d.im, d.re]);
        for lane in 0..4 {
            total[lane] += late[lane];
            straight[lane] += early[lane] * late[lane];
            crossed[lane] += early[lane] * swapped[lane];
        }
    }
    let samples = Complex::new(total[0] + total[2], total[1] + total[3]);
    let product =
        Complex::new(straight.iter().sum(), (crossed[0] + crossed[2]) - (crossed[1] + crossed[3]));
    let mean = samples / BLOCK as f32;
    Sums {
        samples,
        covariance: product - earlier_sum.conj() * mean,
        // A little of the mean stays in, to outweigh rounding when there is nothing but DC.
        variance: energy(block) - 0.9999 * (samples.conj() * mean).re,
    }
}
