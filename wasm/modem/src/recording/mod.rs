//! From the bytes of a recording, as any receiver wrote them, to frames.

mod layout;
mod reading;
mod resampler;
mod samples;
mod shifter;
mod sigmf;
mod survey;
mod tuning;

use serde::{Deserialize, Serialize};

pub use reading::{Reading, Remarks};
pub use samples::{SampleReader, SampleType, to_cf32};
pub use sigmf::read_metadata;

use crate::detector::BLOCK;
use crate::{Complex, Path, Result, Waveform};
use layout::{Layout, Piece, Unpacker};
use tuning::{Converter, Tuning};

/// Samples of the signal that an excerpt has before and after its frame.
const MARGINS: (f64, f64) = (256.0, 1024.0);

/// How a file holds a signal.
#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Source {
    sample_type: SampleType,
    #[serde(default)]
    layout: Layout,
    /// Counted from 0. It must be given where there are several.
    channel: Option<usize>,
    #[serde(default)]
    tuning: Tuning,
}

/// The part of a file that shows one frame.
#[derive(Serialize)]
pub struct Excerpt {
    bytes: [u64; 2],
    layout: Layout,
    /// Of the frame, among the samples that [`Source::signal`] makes of those bytes.
    start: i64,
    samples: usize,
}

impl Source {
    fn open(&self, waveform: Waveform, path: Path) -> Result<(Unpacker, Converter)> {
        let (channels, channel) = (self.layout.channels, self.channel.unwrap_or(0));
        if channel >= channels || (channels > 1 && self.channel.is_none()) {
            return Err(match channels {
                0 | 1 => format!("The recording has only channel 0, not {channel}."),
                _ => format!(
                    "The recording has {channels} channels (core:num_channels): \
                     choose a channel from 0 to {}.",
                    channels - 1
                ),
            });
        }
        let unpacker = Unpacker::new(self.sample_type, &self.layout, channel);
        Ok((unpacker, Converter::new(self.tuning, waveform, path)?))
    }

    /// The signal at its own rate and centre, with any breaks closed up.
    pub fn signal(&self, waveform: Waveform, mut bytes: &[u8]) -> Result<Vec<Complex>> {
        let (mut unpacker, mut converter) = self.open(waveform, Path::fastest())?;
        let mut signal = Vec::new();
        while let Some(piece) = unpacker.next(&mut bytes) {
            signal.extend(match piece {
                Piece::Samples(samples) => converter.push(samples),
                Piece::Break(_) => converter.finish(),
            });
        }
        signal.extend(converter.finish());
        Ok(signal)
    }

    /// For the frame with this start and length, as a [`Reading`] gave them.
    pub fn excerpt(&self, waveform: Waveform, start: i64, samples: usize) -> Result<Excerpt> {
        let (_, converter) = self.open(waveform, Path::fastest())?;
        let (ratio, reach) = (converter.ratio, converter.reach() as f64);
        let start = start as f64 - self.layout.first_sample as f64;
        let end = start + samples as f64;
        let (run_start, run_end) = self.layout.run_around((end - 1.0) as u64);
        // On the receiver's grid of blocks, so that it finds the frame just as it did before.
        let (lead, block) =
            (start - run_start as f64 - MARGINS.0 * ratio - reach, BLOCK as f64 * ratio);
        let first = run_start + ((lead / block).floor() * block).round() as u64;
        let end = ((end + MARGINS.1 * ratio + reach) as u64).min(run_end);
        let (bytes, layout) = self.layout.excerpt(self.sample_type, first, end);
        let (start, samples) = ((start - first as f64) / ratio, samples as f64 / ratio);
        Ok(Excerpt {
            bytes,
            layout,
            start: start.round() as i64,
            samples: samples.round() as usize,
        })
    }
}
