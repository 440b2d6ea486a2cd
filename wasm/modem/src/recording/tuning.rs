//! From a recording's rate and centre to the signal's.

use serde::Deserialize;

use super::resampler::Resampler;
use super::shifter::Shifter;
use crate::Result;
use crate::math::{Complex, tame};
use crate::vector::Path;
use crate::waveform::{Phy, Waveform};

const WIFI_RATE: f64 = 20e6;
/// Half the width of the carriers, against the signal's rate.
const HALF_BAND: f64 = 26.5 / 64.0;
/// A rate that a receiver reads back may be this far below the one that it was asked for.
const LEAST_RATIO: f64 = 0.999;
const MOST_RATIO: f64 = 1024.0;
/// The demodulator follows a sample clock that is this close.
const SAME_RATE: f64 = 1e-6;

/// Rates are in samples a second.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Tuning {
    /// The recording's. By default it is the signal's.
    pub sample_rate: Option<f64>,
    /// By default it is 20 million for 802.11a, and else the recording's.
    pub signal_rate: Option<f64>,
    /// How far the signal's centre lies above the recording's.
    pub offset_hz: f64,
    /// The receiver wrote Q before I, which mirrors the spectrum.
    pub swap_iq: bool,
}

pub struct Converter {
    /// The recording's, where it is known.
    pub sample_rate: Option<f64>,
    /// The recording's rate over the signal's.
    pub ratio: f64,
    swap_iq: bool,
    shifter: Option<Shifter>,
    resampler: Option<Resampler>,
}

/// As "2.5 M", to go before a unit.
pub fn prefixed(value: f64) -> String {
    let (scale, prefix) = match value.abs() {
        1e6.. => (1e6, "M"),
        1e3.. => (1e3, "k"),
        _ => (1.0, ""),
    };
    format!("{} {prefix}", (value / scale * 1e3).round() / 1e3 + 0.0)
}

impl Converter {
    pub fn new(tuning: Tuning, waveform: Waveform, path: Path) -> Result<Self> {
        let Tuning { sample_rate, signal_rate, offset_hz, swap_iq } = tuning;
        if [sample_rate, signal_rate].into_iter().flatten().any(|rate| rate <= 0.0) {
            return Err("A sample rate must be above zero.".into());
        }
        let standard = matches!(waveform.phy, Phy::Wifi(_)).then_some(WIFI_RATE);
        let Some(recorded) = sample_rate.or(standard) else {
            if signal_rate.is_some() || offset_hz != 0.0 {
                return Err("The signal's rate and offset need the recording's sample rate, \
                            which is not given."
                    .into());
            }
            return Ok(Self { sample_rate, ratio: 1.0, swap_iq, shifter: None, resampler: None });
        };
        let signal = signal_rate.or(standard).unwrap_or(recorded);
        let ratio = recorded / signal;
        let rates = format!("The recording is at {}sample/s", prefixed(recorded));
        if ratio < LEAST_RATIO {
            return Err(format!(
                "{rates}, below the signal's rate of {}sample/s.",
                prefixed(signal)
            ));
        }
        if ratio > MOST_RATIO {
            return Err(format!(
                "{rates}, more than {MOST_RATIO} times the signal's {}sample/s.",
                prefixed(signal)
            ));
        }
        let room = recorded / 2.0 - HALF_BAND * signal;
        if offset_hz.abs() > room {
            return Err(format!(
                "{rates}, so a signal of {}sample/s can lie {}Hz off centre at most, not {}Hz.",
                prefixed(signal),
                prefixed(room),
                prefixed(offset_hz.abs())
            ));
        }
        let ratio = if (ratio - 1.0).abs() < SAME_RATE { 1.0 } else { ratio };
        Ok(Self {
            sample_rate: Some(recorded),
            ratio,
            swap_iq,
            shifter: (offset_hz != 0.0).then(|| Shifter::new(offset_hz / recorded, ratio, path)),
            resampler: (ratio != 1.0).then(|| Resampler::new(ratio, path)),
        })
    }

    /// How many of the recording's samples around one bear on it, beyond a filter's few.
    pub fn reach(&self) -> usize {
        self.shifter.as_ref().map_or(0, Shifter::reach)
    }

    pub fn push(&mut self, mut samples: Vec<Complex>) -> Vec<Complex> {
        if self.swap_iq {
            samples.iter_mut().for_each(|sample| std::mem::swap(&mut sample.re, &mut sample.im));
        }
        if self.shifter.is_some() || self.resampler.is_some() {
            tame(&mut samples);
        }
        if let Some(shifter) = &mut self.shifter {
            samples = shifter.push(&samples);
        }
        match &mut self.resampler {
            Some(resampler) => resampler.push(&samples),
            None => samples,
        }
    }

    /// The rest of the signal. Another may follow.
    pub fn finish(&mut self) -> Vec<Complex> {
        let rest = self.shifter.as_mut().map(Shifter::finish).unwrap_or_default();
        match &mut self.resampler {
            Some(resampler) => [resampler.push(&rest), resampler.finish()].concat(),
            None => rest,
        }
    }
}
