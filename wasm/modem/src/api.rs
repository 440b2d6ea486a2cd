//! What Python and the browser call: requests and replies in JSON, with samples and bytes beside them.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::recording::{Remarks, to_cf32};
use crate::views::views;
use crate::{
    Channel, Frame, Path, Reading, Result, SampleType, Source, Waveform, bit_error_rate,
    count_errors, read_metadata,
};

#[derive(Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
enum Request {
    /// From a payload to `cf32` samples.
    Encode {
        waveform: Waveform,
        number: u32,
        #[serde(default)]
        labels: bool,
    },
    AirSamples {
        waveform: Waveform,
        payload_bytes: usize,
    },
    /// From `cf32` samples to `cf32` samples.
    Channel {
        channel: Channel,
        seed: u64,
    },
    CountErrors {
        waveform: Waveform,
        channel: Channel,
        payload_bytes: usize,
        frames: u32,
        seed: u64,
    },
    Theory {
        waveform: Waveform,
        snr_db: Vec<f64>,
    },
    /// Which bytes of a recording show the frame that has this start and length.
    Excerpt {
        waveform: Waveform,
        source: Source,
        start: i64,
        samples: usize,
    },
    /// From a recording's bytes to `cf32` samples at the signal's rate and centre.
    Signal {
        waveform: Waveform,
        source: Source,
    },
    /// Of `cf32` samples.
    Views {
        waveform: Waveform,
    },
    /// Of the text of a SigMF metadata file.
    Metadata {},
    /// The usual name of a sample type.
    SampleType {
        name: SampleType,
    },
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
        Request::Encode { waveform, number, labels } => {
            let sent = waveform.transmit(data, number)?;
            (json!(labels.then_some(sent.labels)), sent.samples)
        }
        Request::AirSamples { waveform, payload_bytes } => {
            (json!(waveform.air_samples(payload_bytes)?), vec![])
        }
        Request::Channel { channel, seed } => {
            let passage = channel.pass(&SampleType::CF32.read(data), seed)?;
            (json!(passage.start), passage.samples)
        }
        Request::CountErrors { waveform, channel, payload_bytes, frames, seed } => {
            (json!(count_errors(waveform, &channel, payload_bytes, frames, seed)?), vec![])
        }
        Request::Theory { waveform, snr_db } => {
            (snr_db.into_iter().map(|snr_db| bit_error_rate(waveform, snr_db)).collect(), vec![])
        }
        Request::Excerpt { waveform, source, start, samples } => {
            (json!(source.excerpt(waveform, start, samples)?), vec![])
        }
        Request::Signal { waveform, source } => (json!(null), source.signal(waveform, data)?),
        Request::Views { waveform } => {
            (json!(views(waveform, &SampleType::CF32.read(data))), vec![])
        }
        Request::Metadata {} => (json!(read_metadata(data)?), vec![]),
        Request::SampleType { name } => (json!(name), vec![]),
        Request::VectorPath {} => (json!(Path::fastest().name()), vec![]),
    };
    Ok(Reply::new(&value, to_cf32(&samples)))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct StreamRequest {
    waveform: Waveform,
    source: Source,
    #[serde(default)]
    survey: bool,
    #[serde(default)]
    inspect: bool,
    #[serde(default)]
    portable: bool,
}

impl StreamRequest {
    fn reading(&self) -> Result<Reading> {
        let path = if self.portable { Path::PORTABLE } else { Path::fastest() };
        let open = if self.survey { Reading::surveyed } else { Reading::new };
        open(&self.source, self.waveform, path, self.inspect)
    }
}

/// A receiver of a recording's bytes. Each reply is a list of frames.
pub struct Stream {
    request: StreamRequest,
    reading: Option<Reading>,
    remarks: Remarks,
}

impl Stream {
    pub fn open(request: &str) -> Result<Self> {
        let request: StreamRequest = parse(request)?;
        Ok(Self { reading: Some(request.reading()?), request, remarks: Remarks::default() })
    }

    /// With `last`, the stream ends after these bytes and a new one may begin.
    fn frames(&mut self, bytes: &[u8], last: bool) -> Vec<Frame> {
        let fresh = || self.request.reading().expect("a request that was taken before");
        let mut frames = self.reading.get_or_insert_with(fresh).push(bytes);
        if let Some((rest, remarks)) = self.reading.take_if(|_| last).map(Reading::finish) {
            frames.extend(rest);
            self.remarks = remarks;
        }
        frames
    }

    /// On the stream that ended last.
    pub fn remarks(&self) -> Reply {
        Reply::new(&self.remarks, Vec::new())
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
