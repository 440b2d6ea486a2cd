//! One pass over a recording, and what there is to say of it afterwards.

use serde::Serialize;

use super::layout::{Piece, Unpacker};
use super::survey::Survey;
use super::tuning::Converter;
use super::{SampleType, Source};
use crate::{Frame, Path, Receiver, Result, Waveform};

/// How much of a recording is also tried with I and Q swapped.
const MIRRORED_BYTES: usize = 32 << 20;

/// What else there is to say of a recording, in sentences.
#[derive(Default, Serialize)]
pub struct Remarks {
    pub warnings: Vec<String>,
    /// What was there instead, unless good frames came to outnumber bad ones.
    pub seen: Vec<String>,
}

/// One pass over a data file. Frames have their start and length in the file's own samples.
pub struct Reading {
    unpacker: Unpacker,
    converter: Converter,
    receiver: Receiver,
    sample_type: SampleType,
    first_sample: u64,
    /// Of the unbroken run that is being read, in samples from the file's first.
    run_start: u64,
    /// It ends once more frames are good than bad, so that it costs a good recording nothing.
    doubts: Option<Doubts>,
}

/// What is looked into while a recording gives no good frames.
struct Doubts {
    survey: Survey,
    /// Good frames less bad ones.
    balance: i64,
    /// The same reading with I and Q the other way round, for as many bytes as are left.
    mirror: Box<Reading>,
    mirror_bytes: usize,
    mirrored_frames: usize,
}

impl Doubts {
    fn try_mirrored(&mut self, bytes: &[u8]) {
        let tried = &bytes[..bytes.len().min(self.mirror_bytes)];
        self.mirror_bytes -= tried.len();
        self.mirrored_frames += good(&self.mirror.push(tried));
    }

    fn sentences(self, sample_rate: Option<f64>) -> Vec<String> {
        let mirrored = self.mirrored_frames + good(&self.mirror.finish().0);
        let swap = "With I and Q swapped, it has good frames.";
        [self.survey.sentences(sample_rate), Vec::from_iter((mirrored > 0).then(|| swap.into()))]
            .concat()
    }
}

fn good(frames: &[Frame]) -> usize {
    frames.iter().filter(|frame| frame.crc_ok == Some(true)).count()
}

impl Reading {
    /// With `inspect`, each frame carries a trace.
    pub fn new(source: &Source, waveform: Waveform, path: Path, inspect: bool) -> Result<Self> {
        let (unpacker, converter) = source.open(waveform, path)?;
        Ok(Self {
            unpacker,
            converter,
            receiver: Receiver::new(waveform, path, inspect),
            sample_type: source.sample_type,
            first_sample: source.layout.first_sample,
            run_start: 0,
            doubts: None,
        })
    }

    /// As [`Reading::new`], and it lets [`Remarks::seen`] tell of the samples.
    pub fn surveyed(
        source: &Source,
        waveform: Waveform,
        path: Path,
        inspect: bool,
    ) -> Result<Self> {
        let mut mirrored = source.clone();
        mirrored.tuning.swap_iq ^= true;
        let doubts = Doubts {
            survey: Survey::new(source.sample_type),
            balance: 0,
            mirror: Box::new(Self::new(&mirrored, waveform, path, false)?),
            mirror_bytes: MIRRORED_BYTES,
            mirrored_frames: 0,
        };
        Ok(Self { doubts: Some(doubts), ..Self::new(source, waveform, path, inspect)? })
    }

    pub fn push(&mut self, all: &[u8]) -> Vec<Frame> {
        let mut bytes = all;
        let mut frames = Vec::new();
        while let Some(piece) = self.unpacker.next(&mut bytes) {
            match piece {
                Piece::Samples(samples) => {
                    if let Some(doubts) = &mut self.doubts {
                        doubts.survey.push(&samples);
                    }
                    let found = self.receiver.push(&self.converter.push(samples));
                    self.keep(found, &mut frames);
                }
                Piece::Break(start) => {
                    self.end_run(&mut frames);
                    self.run_start = start;
                }
            }
        }
        if let Some(doubts) = &mut self.doubts {
            doubts.try_mirrored(all);
        }
        frames
    }

    pub fn finish(mut self) -> (Vec<Frame>, Remarks) {
        let (mut frames, mut remarks) = (Vec::new(), Remarks::default());
        self.end_run(&mut frames);
        let counted = |count: u64, one: &str, many: &str| match count {
            0 => None,
            1 => Some(format!("1 {one}.")),
            _ => Some(format!("{count} {many}.")),
        };
        if self.unpacker.is_inside_a_sample() {
            let name = String::from(self.sample_type);
            let cause =
                format!("The recording ends inside a sample: it is cut short, or not {name}.");
            remarks.warnings.push(cause);
        }
        remarks.warnings.extend(counted(
            self.receiver.misses.cut_short,
            "frame seems cut short by a break or the end, and is left out",
            "frames seem cut short by a break or the end, and are left out",
        ));
        if let Some(doubts) = self.doubts {
            remarks.seen = doubts.sentences(self.converter.sample_rate);
            remarks.seen.extend(counted(
                self.receiver.misses.without_header,
                "preamble has no valid header after it",
                "preambles have no valid header after them",
            ));
        }
        (frames, remarks)
    }

    fn end_run(&mut self, frames: &mut Vec<Frame>) {
        let found = [self.receiver.push(&self.converter.finish()), self.receiver.finish()];
        self.keep(found.concat(), frames);
    }

    fn keep(&mut self, found: Vec<Frame>, frames: &mut Vec<Frame>) {
        let in_file = |samples: i64| (samples as f64 * self.converter.ratio).round() as i64;
        for mut frame in found {
            frame.start = (self.first_sample + self.run_start) as i64 + in_file(frame.start);
            frame.samples = in_file(frame.samples as i64) as usize;
            self.doubts.take_if(|doubts| {
                doubts.balance += if frame.crc_ok == Some(false) { -1 } else { 1 };
                doubts.balance > 0
            });
            frames.push(frame);
        }
    }
}
