//! What a transmitter makes and what a receiver finds.

use serde::{Serialize, Serializer};

use crate::constellation::Modulation;
use crate::math::Complex;

pub const CRC_BYTES: usize = 4;
/// Both headers give the length in 12 bits.
pub const MAX_BODY_BYTES: usize = 4095;

pub fn with_crc(payload: &[u8]) -> Vec<u8> {
    [payload, &crc32fast::hash(payload).to_le_bytes()].concat()
}

/// Four zero bytes are the CRC of nothing, and silence could give them, so a payload is required.
pub fn ends_in_its_crc(body: &[u8]) -> bool {
    body.split_last_chunk().is_some_and(|(payload, crc)| {
        !payload.is_empty() && crc32fast::hash(payload) == u32::from_le_bytes(*crc)
    })
}

pub struct Transmission {
    pub samples: Vec<Complex>,
    /// The label of each payload point.
    pub labels: Vec<u8>,
    /// What a receiver gives as [`Frame::bytes`].
    pub delivered: Vec<u8>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Frame {
    /// The payload without its CRC; for 802.11a the PSDU with its FCS.
    #[serde(rename = "hex", serialize_with = "as_hex")]
    pub bytes: Vec<u8>,
    /// `None` where the waveform has no CRC.
    pub crc_ok: Option<bool>,
    /// Negative if the stream begins inside the preamble.
    pub start: i64,
    pub samples: usize,
    pub rate: String,
    pub modulation: Modulation,
    /// The header's packet number; for 802.11a the scrambler's state.
    pub number: u16,
    pub snr_db: f32,
    /// Of the payload's data carriers, against the nearest points.
    pub evm_db: f32,
    /// In carrier spacings.
    pub frequency_offset: f32,
    /// The label of the point nearest to each payload carrier.
    #[serde(skip)]
    pub labels: Vec<u8>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trace: Option<Trace>,
}

/// The payload's points at each stage of the receiver, as I, Q, I, Q...
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Trace {
    pub raw: Vec<f32>,
    pub corrected: Vec<f32>,
    pub equalised: Vec<f32>,
    pub tracked: Vec<f32>,
    pub labels: Vec<u8>,
    /// The constellation, by label.
    pub ideal: Vec<f32>,
    /// Carrier number and gain in dB against the mean.
    pub response: Vec<(i32, f32)>,
}

pub fn interleaved(points: impl IntoIterator<Item = Complex>) -> impl Iterator<Item = f32> {
    points.into_iter().flat_map(|point| [point.re, point.im])
}

fn as_hex<S: Serializer>(bytes: &[u8], serializer: S) -> Result<S::Ok, S::Error> {
    let digit = |value: u8| char::from(b"0123456789abcdef"[usize::from(value)]);
    let text: String = bytes.iter().flat_map(|byte| [digit(byte >> 4), digit(byte & 15)]).collect();
    serializer.serialize_str(&text)
}
