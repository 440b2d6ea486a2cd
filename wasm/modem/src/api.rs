//! What Python and the browser call: requests and replies in JSON, with samples and bytes beside them.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::samples::{SampleReader, SampleType, to_cf32};
use crate::views::views;
use crate::{
    Channel, Frame, Path, Profile, Receiver, Result, bit_error_rate, count_errors, read_metadata,
};

/// Bytes converted to samples at a time, so that a large input is never copied whole.
const PIECE_BYTES: usize = 1 << 14;

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    /// From a payload to `cf32` samples.
    Encode {
        profile: Profile,
        number: u32,
        #[serde(default)]
        labels: bool,
    },
    AirSamples {
        profile: Profile,
        payload_bytes: usize,
    },
    /// From `cf32` samples to `cf32` samples.
    Channel {
        channel: Channel,
        seed: u64,
    },
    CountErrors {
        profile: Profile,
        channel: Channel,
        payload_bytes: usize,
        frames: u32,
        seed: u64,
    },
    Theory {
        profile: Profile,
        snr_db: Vec<f64>,
    },
    /// From a recording's bytes to `cf32` samples.
    Convert {
        sample_type: SampleType,
    },
    /// Of `cf32` samples.
    Views {
        profile: Profile,
    },
    /// Of the text of a SigMF metadata file.
    Metadata {},
    VectorPath {},
}

pub struct Reply {
    pub json: String,
    pub data: Vec<u8>,
}

impl Reply {
    pub fn new(value: &impl Serialize, data: Vec<u8>) -> Self {
        Self { json: serde_json::to_string(value).expect("plain data"), data }
    }
}

fn parse<T: DeserializeOwned>(request: &str) -> Result<T> {
    serde_json::from_str(request).map_err(|error| {
        // The caller wrote the JSON, so a place in it means nothing to the user.
        let message = error.to_string();
        message.rsplit_once(" at line ").map_or(&message[..], |(cause, _)| cause).to_owned()
    })
}

pub fn call(request: &str, data: &[u8]) -> Result<Reply> {
    let (value, samples) = match parse(request)? {
        Request::Encode { profile, number, labels } => {
            let sent = profile.transmit(data, number)?;
            (json!(labels.then_some(sent.labels)), sent.samples)
        }
        Request::AirSamples { profile, payload_bytes } => {
            (json!(profile.air_samples(payload_bytes)?), vec![])
        }
        Request::Channel { channel, seed } => {
            let passage = channel.pass(&SampleType::Cf32.read(data), seed)?;
            (json!(passage.start), passage.samples)
        }
        Request::CountErrors { profile, channel, payload_bytes, frames, seed } => {
            (json!(count_errors(profile, &channel, payload_bytes, frames, seed)?), vec![])
        }
        Request::Theory { profile, snr_db } => {
            (snr_db.into_iter().map(|snr_db| bit_error_rate(profile, snr_db)).collect(), vec![])
        }
        Request::Convert { sample_type } => (json!(null), sample_type.read(data)),
        Request::Views { profile } => (json!(views(profile, &SampleType::Cf32.read(data))), vec![]),
        Request::Metadata {} => (json!(read_metadata(data)?), vec![]),
        Request::VectorPath {} => (json!(Path::fastest().name()), vec![]),
    };
    Ok(Reply::new(&value, to_cf32(&samples)))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StreamRequest {
    profile: Profile,
    sample_type: SampleType,
    #[serde(default)]
    inspect: bool,
    #[serde(default)]
    portable: bool,
}

/// A receiver of a recording's bytes. Each reply is a list of frames.
pub struct Stream {
    reader: SampleReader,
    receiver: Receiver,
}

impl Stream {
    pub fn open(request: &str) -> Result<Self> {
        let request: StreamRequest = parse(request)?;
        let path = if request.portable { Path::PORTABLE } else { Path::fastest() };
        Ok(Self {
            reader: SampleReader::new(request.sample_type),
            receiver: Receiver::new(request.profile, path, request.inspect),
        })
    }

    /// With `last`, the stream ends after these bytes and a new one may begin.
    fn frames(&mut self, bytes: &[u8], last: bool) -> Vec<Frame> {
        let mut frames = Vec::new();
        for piece in bytes.chunks(PIECE_BYTES) {
            frames.extend(self.receiver.push(&self.reader.push(piece)));
        }
        if last {
            self.reader.finish();
            frames.extend(self.receiver.finish());
        }
        frames
    }

    pub fn push(&mut self, bytes: &[u8], last: bool) -> Reply {
        Reply::new(&self.frames(bytes, last), Vec::new())
    }

    /// As [`Stream::push`], in a form that Python reads in a third of the time: each frame is a row
    /// that begins with the length of its bytes, and those follow each other in the reply's data.
    pub fn push_for_rows(&mut self, bytes: &[u8], last: bool) -> Reply {
        let frames = self.frames(bytes, last);
        let rows: Vec<_> = frames
            .iter()
            .map(|it| {
                let Frame {
                    crc_ok, start, samples, rate, modulation, number, snr_db, evm_db, ..
                } = it;
                let (length, offset) = (it.bytes.len(), it.frequency_offset);
                (length, crc_ok, start, samples, rate, modulation, number, snr_db, evm_db, offset)
            })
            .collect();
        Reply::new(&rows, frames.iter().map(|it| &it.bytes[..]).collect::<Vec<_>>().concat())
    }
}
