//! Samples as files hold them.

use serde::{Deserialize, Serialize};

use crate::Result;
use crate::math::Complex;

#[derive(Clone, Copy, Debug, PartialEq, Deserialize, Serialize)]
#[serde(try_from = "String", rename_all = "lowercase")]
pub enum SampleType {
    Cf32,
    Ci16,
    Ci8,
}

impl TryFrom<String> for SampleType {
    type Error = String;

    fn try_from(name: String) -> Result<Self> {
        match name.to_lowercase().as_str() {
            "cf32" | "cf32_le" => Ok(Self::Cf32),
            "ci16" | "ci16_le" => Ok(Self::Ci16),
            "ci8" | "ci8_le" => Ok(Self::Ci8),
            _ => Err(format!("Unknown sample type '{name:.40}'. Known: cf32_le, ci16_le, ci8.")),
        }
    }
}

impl SampleType {
    pub fn bytes(self) -> usize {
        [8, 4, 2][self as usize]
    }

    /// Whole samples only. Integers are scaled so that their full range is -1 to 1.
    pub fn read(self, bytes: &[u8]) -> Vec<Complex> {
        fn pairs<const N: usize>(bytes: &[u8], part: impl Fn([u8; N]) -> f32) -> Vec<Complex> {
            let (pairs, _) = bytes.as_chunks::<N>().0.as_chunks::<2>();
            pairs.iter().map(|&[re, im]| Complex::new(part(re), part(im))).collect()
        }
        match self {
            Self::Cf32 => pairs(bytes, f32::from_le_bytes),
            Self::Ci16 => pairs(bytes, |part| f32::from(i16::from_le_bytes(part)) / 32768.0),
            Self::Ci8 => pairs(bytes, |part| f32::from(i8::from_le_bytes(part)) / 128.0),
        }
    }
}

pub fn to_cf32(samples: &[Complex]) -> Vec<u8> {
    let parts: Vec<_> =
        samples.iter().map(|sample| [sample.re, sample.im].map(f32::to_le_bytes)).collect();
    parts.into_flattened().into_flattened()
}

/// Reads a stream of bytes that may be cut inside a sample.
pub struct SampleReader {
    sample_type: SampleType,
    partial: Vec<u8>,
}

impl SampleReader {
    pub fn new(sample_type: SampleType) -> Self {
        Self { sample_type, partial: Vec::new() }
    }

    pub fn push(&mut self, bytes: &[u8]) -> Vec<Complex> {
        let joined;
        let bytes = if self.partial.is_empty() {
            bytes
        } else {
            joined = [&self.partial, bytes].concat();
            &joined
        };
        self.partial = bytes[bytes.len() - bytes.len() % self.sample_type.bytes()..].to_vec();
        self.sample_type.read(bytes)
    }

    pub fn finish(&mut self) {
        self.partial.clear();
    }
}
