//! Pictures of a stretch of signal, for people.

use std::array::from_fn;

use serde::Serialize;

use crate::detector::BLOCK;
use crate::fft;
use crate::math::{Complex, quick_phasor, tame, to_db};
use crate::receiver::detector;
use crate::waveform::Waveform;

#[derive(Serialize)]
pub struct Views {
    /// The detector's metric at each sample. The receiver itself looks at every sixteenth.
    metric: Vec<f32>,
    threshold: f32,
    /// For the carriers -32 to 31, against the strongest.
    spectrum_db: Vec<f32>,
}

pub fn views(waveform: Waveform, samples: &[Complex]) -> Views {
    let mut samples = samples.to_vec();
    tame(&mut samples);
    let detector = detector(waveform);
    let mut metric = vec![0.0; samples.len()];
    for offset in 0..BLOCK.min(samples.len()) {
        for (block, reading) in detector.readings(&samples[offset..]).enumerate() {
            metric[offset + block * BLOCK] = reading.metric;
        }
    }
    Views { metric, threshold: detector.threshold, spectrum_db: spectrum(&samples) }
}

/// Welch's method, with Hann windows that overlap by half.
fn spectrum(samples: &[Complex]) -> Vec<f32> {
    let hann: [f32; fft::SIZE] =
        from_fn(|n| 0.5 - 0.5 * quick_phasor(n as f32 / fft::SIZE as f32).re);
    let mut powers = [0.0; fft::SIZE];
    for segment in samples.windows(fft::SIZE).step_by(fft::SIZE / 2) {
        let bins = fft::forward(from_fn(|n| segment[n] * hann[n]));
        powers.iter_mut().zip(bins).for_each(|(power, bin)| *power += bin.norm_sqr());
    }
    powers.rotate_left(fft::SIZE / 2);
    let strongest = powers.into_iter().fold(f32::MIN_POSITIVE, f32::max);
    powers.map(|power| to_db(power / strongest)).to_vec()
}
