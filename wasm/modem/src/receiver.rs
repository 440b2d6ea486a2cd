//! The streaming receiver. Any cut of the input into chunks gives the same frames.

use crate::carriers::SYMBOL;
use crate::demodulator::MAX_DRIFT;
use crate::detector::{BLOCK, Detector, Reading};
use crate::frame::Frame;
use crate::math::{Complex, ZERO, tame};
use crate::vector::Path;
use crate::waveform::{Phy, Waveform};
use crate::{gnuradio, wifi};

/// Samples kept before the search position, since a frame starts before its peak.
const HISTORY: usize = 256;
/// Samples needed after a peak: enough for any preamble and header.
const LOOK_AHEAD: usize = 768;
/// A frame at the very end of a stream may seem this much longer than it is.
const END_TOLERANCE: usize = 8;
/// A peak this high is no noise.
const CLEAR_METRIC: f32 = 0.5;
/// Input is taken in pieces that stay in the processor's cache.
const PIECE: usize = 8192;

/// What a physical layer gets for one attempt at a frame.
pub(crate) struct Attempt<'a> {
    pub samples: &'a [Complex],
    pub peak: usize,
    pub reading: Reading,
    /// A frame that ends later cannot be decoded yet.
    pub usable: usize,
    pub inspect: bool,
    pub path: Path,
}

/// Positions count from the attempt's first sample.
pub(crate) enum Outcome {
    Nothing,
    NoHeader {
        start: usize,
    },
    /// A header promises a frame that is not all there.
    Unfinished {
        start: usize,
        end: usize,
    },
    Found(Box<Frame>),
}

/// Preambles that gave no frame.
#[derive(Clone, Copy, Default)]
pub struct Misses {
    pub without_header: u64,
    pub cut_short: u64,
}

/// It holds one frame's samples at most, however long the stream.
pub struct Receiver {
    waveform: Waveform,
    path: Path,
    inspect: bool,
    buffer: Vec<Complex>,
    /// The stream position of `buffer[0]`.
    origin: i64,
    /// Where the search goes on. It stays on the stream's grid of blocks.
    cursor: usize,
    /// The buffer length that an unfinished frame waits for.
    awaited: usize,
    /// Where the last preamble in `misses` starts, since one may be tried several times.
    missed_at: Option<i64>,
    /// The first and last of a row of clear peaks that led to nothing: a preamble's start, or a tone.
    repeating: Option<(i64, i64)>,
    /// Of all streams so far.
    pub misses: Misses,
}

impl Receiver {
    /// With `inspect`, each frame carries a trace.
    pub fn new(waveform: Waveform, path: Path, inspect: bool) -> Self {
        let (buffer, origin) = (vec![ZERO; HISTORY], -(HISTORY as i64));
        let (cursor, misses) = (HISTORY, Misses::default());
        Self {
            waveform,
            path,
            inspect,
            buffer,
            origin,
            cursor,
            awaited: 0,
            missed_at: None,
            repeating: None,
            misses,
        }
    }

    /// Samples that are not finite count as silence.
    pub fn push(&mut self, samples: &[Complex]) -> Vec<Frame> {
        let mut frames = Vec::new();
        for piece in samples.chunks(PIECE) {
            let first = self.buffer.len();
            self.buffer.extend_from_slice(piece);
            self.path.run(
                #[inline(always)]
                || tame(&mut self.buffer[first..]),
            );
            if self.buffer.len() >= self.awaited {
                self.search(None, &mut frames);
                self.forget();
            }
        }
        frames
    }

    /// Ends the stream, and makes the receiver ready for another. A frame cut short is dropped.
    pub fn finish(&mut self) -> Vec<Frame> {
        let (end, mut frames) = (self.buffer.len(), Vec::new());
        self.buffer.resize(end + LOOK_AHEAD, ZERO);
        self.search(Some(end), &mut frames);
        let latest_whole = self.origin + end as i64 - self.header_end() as i64;
        if let Some((first, _)) = self.repeating.filter(|(first, _)| *first > latest_whole) {
            let is_counted =
                self.missed_at.is_some_and(|start| start > first - self.header_end() as i64);
            self.misses.cut_short += u64::from(!is_counted);
        }
        *self = Self { misses: self.misses, ..Self::new(self.waveform, self.path, self.inspect) };
        frames
    }

    pub fn buffered(&self) -> usize {
        self.buffer.len()
    }

    fn search(&mut self, end: Option<usize>, frames: &mut Vec<Frame>) {
        let limit = self.buffer.len().saturating_sub(LOOK_AHEAD);
        let usable = end.map_or(self.buffer.len() - MAX_DRIFT, |end| end + END_TOLERANCE);
        self.awaited = 0;
        while self.cursor < limit {
            let (rest, detector) = (&self.buffer[self.cursor..], detector(self.waveform));
            let found = self.path.run(
                #[inline(always)]
                || detector.first_peak(rest, limit - self.cursor),
            );
            self.cursor += found.map_or_else(|searched| searched, |(position, _)| position);
            let Ok((_, reading)) = found else { return };
            let (samples, peak) = (&self.buffer[..], self.cursor);
            let attempt =
                Attempt { samples, peak, reading, usable, inspect: self.inspect, path: self.path };
            let outcome = match self.waveform.phy {
                Phy::GnuRadio(settings) => gnuradio::receive(&attempt, settings, self.waveform.crc),
                Phy::Wifi(_) => wifi::receive(&attempt),
            };
            self.cursor = match outcome {
                Outcome::Unfinished { end: frame_end, .. } if end.is_none() => {
                    self.awaited = frame_end + MAX_DRIFT;
                    return;
                }
                Outcome::Nothing => {
                    if reading.metric > CLEAR_METRIC {
                        let now = self.origin + peak as i64;
                        let row = self.repeating.filter(|(_, last)| now - last < HISTORY as i64);
                        self.repeating = Some((row.map_or(now, |(first, _)| first), now));
                    }
                    peak + 2 * BLOCK
                }
                Outcome::NoHeader { start } if start + self.header_end() <= usable => {
                    self.misses.without_header += u64::from(self.is_new_miss(start));
                    peak + 2 * BLOCK
                }
                Outcome::NoHeader { start } | Outcome::Unfinished { start, .. } => {
                    self.misses.cut_short += u64::from(self.is_new_miss(start));
                    peak + 2 * BLOCK
                }
                Outcome::Found(mut frame) => {
                    // Headers are weakly checked, so a bad frame's length may hide a good frame.
                    let passed = match frame.crc_ok {
                        Some(false) => preamble_samples(self.waveform),
                        _ => frame.samples - BLOCK,
                    };
                    let next = (frame.start as usize + passed) / BLOCK * BLOCK;
                    frame.start += self.origin;
                    frames.push(*frame);
                    next.max(peak + BLOCK)
                }
            };
        }
    }

    /// In samples from a frame's start.
    fn header_end(&self) -> usize {
        preamble_samples(self.waveform) + SYMBOL
    }

    fn is_new_miss(&mut self, start: usize) -> bool {
        let start = self.origin + start as i64;
        self.missed_at.replace(start).is_none_or(|last| (start - last).abs() > BLOCK as i64)
    }

    fn forget(&mut self) {
        let done = self.cursor.min(self.buffer.len() / BLOCK * BLOCK) - HISTORY;
        self.buffer.drain(..done);
        self.origin += done as i64;
        self.cursor -= done;
        self.awaited = self.awaited.saturating_sub(done);
    }
}

pub(crate) fn detector(waveform: Waveform) -> &'static Detector {
    match waveform.phy {
        Phy::GnuRadio(_) => &gnuradio::DETECTOR,
        Phy::Wifi(_) => &wifi::DETECTOR,
    }
}

fn preamble_samples(waveform: Waveform) -> usize {
    match waveform.phy {
        Phy::GnuRadio(_) => gnuradio::PREAMBLE,
        Phy::Wifi(_) => wifi::PREAMBLE,
    }
}
