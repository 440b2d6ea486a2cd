//! Reads what a receiver needs from SigMF metadata.

use serde::Serialize;
use serde_json::{Map, Value};

use super::layout::{Chunk, Layout};
use super::samples::SampleType;
use crate::Result;

/// The extensions that a recording may require. None of SigMF's own changes how samples are read.
const KNOWN_EXTENSIONS: [&str; 6] =
    ["featherbench", "antenna", "capture_details", "signal", "spatial", "traceability"];
const MOST_CHANNELS: u64 = 1024;
/// JavaScript's numbers hold no larger position exactly.
const LARGEST_COUNT: u64 = 1 << 53;

#[derive(Debug, PartialEq, Serialize)]
pub struct Metadata {
    pub sample_type: SampleType,
    pub sample_rate: Option<f64>,
    pub layout: Layout,
    /// Bytes of the data file after the samples.
    pub trailing_bytes: u64,
    /// The data file's name, where it is not the metadata's own.
    pub dataset: Option<String>,
    pub captures: Vec<Capture>,
    /// The fields of a waveform that the `featherbench:` keys give.
    pub settings: Map<String, Value>,
}

/// When and where the samples from `start` on were taken.
#[derive(Debug, PartialEq, Serialize)]
pub struct Capture {
    /// As a frame's start: `core:offset` is the first sample of the file.
    pub start: u64,
    pub global_index: u64,
    pub frequency: Option<f64>,
    pub datetime: Option<String>,
    #[serde(skip)]
    header_bytes: u64,
}

pub fn read_metadata(text: &[u8]) -> Result<Metadata> {
    let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    let document: Value = serde_json::from_slice(text)
        .map_err(|error| format!("The metadata is not JSON: {error}."))?;
    let global = &document["global"];
    if !global.is_object() {
        return Err("The metadata has no 'global' object.".into());
    }
    let datatype = field(global, "core:datatype", "text", Value::as_str)?
        .ok_or("The metadata has no core:datatype.")?;
    let positive = |value: &Value| value.as_f64().filter(|rate| *rate > 0.0);
    let dataset = field(global, "core:dataset", "text", Value::as_str)?;
    if dataset.is_none() && global["core:metadata_only"] == true {
        return Err("The metadata says that it comes without samples (core:metadata_only).".into());
    }
    check_extensions(global)?;
    let channels = count(global, "core:num_channels")?.unwrap_or(1);
    if !(1..=MOST_CHANNELS).contains(&channels) {
        return Err(format!("core:num_channels must be 1 to {MOST_CHANNELS}, not {channels}."));
    }
    let first_sample = count(global, "core:offset")?.unwrap_or(0);
    let captures = captures(&document, first_sample)?;
    Ok(Metadata {
        sample_type: datatype.to_owned().try_into()?,
        sample_rate: field(global, "core:sample_rate", "a positive number", positive)?,
        layout: Layout {
            channels: channels as usize,
            first_sample,
            chunks: chunks(&captures, first_sample),
        },
        trailing_bytes: count(global, "core:trailing_bytes")?.unwrap_or(0),
        dataset: dataset.map(|path| path.rsplit(['/', '\\']).next().unwrap_or(path).to_owned()),
        captures,
        settings: settings(global)?,
    })
}

fn check_extensions(global: &Value) -> Result<()> {
    // Before SigMF 1.0 this was an object, which could not require an extension.
    let listed = global["core:extensions"].as_array().map_or(&[][..], Vec::as_slice);
    for extension in listed.iter().filter(|extension| extension["optional"] == false) {
        let name = extension["name"].as_str().unwrap_or_default();
        if !KNOWN_EXTENSIONS.contains(&name.to_lowercase().as_str()) {
            return Err(format!(
                "The recording requires the extension '{name:.40}' (core:extensions), \
                 which Featherbench does not know."
            ));
        }
    }
    Ok(())
}

fn captures(document: &Value, first_sample: u64) -> Result<Vec<Capture>> {
    let listed =
        field(document, "captures", "a list", Value::as_array)?.map_or(&[][..], Vec::as_slice);
    let mut captures: Vec<Capture> = Vec::new();
    for (number, listed) in (1..).zip(listed) {
        let read = || -> Result<Capture> {
            let start = count(listed, "core:sample_start")?.unwrap_or(0);
            if let Some(last) = captures.last().filter(|last| last.start > start) {
                return Err(format!("core:sample_start goes back from {} to {start}.", last.start));
            }
            Ok(Capture {
                start,
                global_index: field(listed, "core:global_index", WHOLE, whole)?.unwrap_or(start),
                frequency: listed["core:frequency"].as_f64(),
                datetime: listed["core:datetime"].as_str().map(str::to_owned),
                header_bytes: count(listed, "core:header_bytes")?.unwrap_or(0),
            })
        };
        captures.push(read().map_err(|cause| format!("Capture {number}: {cause}"))?);
    }
    // SigMF calls these positions both absolute and relative to the file, and writers do either.
    if captures.first().is_some_and(|first| first.start < first_sample) {
        captures.iter_mut().for_each(|capture| capture.start += first_sample);
    }
    Ok(captures)
}

/// Only the captures that interrupt the file or the signal.
fn chunks(captures: &[Capture], first_sample: u64) -> Vec<Chunk> {
    let lost_before = |capture: &Capture| capture.global_index.wrapping_sub(capture.start);
    let chunks = captures.iter().enumerate().map(|(index, capture)| {
        let last = &captures[index.saturating_sub(1)];
        let is_retuned = capture.frequency.zip(last.frequency).is_some_and(|(new, old)| new != old);
        Chunk {
            start: capture.start - first_sample,
            header_bytes: capture.header_bytes,
            after_break: is_retuned || lost_before(capture) != lost_before(last),
        }
    });
    chunks.filter(|chunk| chunk.after_break || chunk.header_bytes > 0).collect()
}

const WHOLE: &str = "a whole number";

/// Some writers give every number a fraction.
fn whole(value: &Value) -> Option<u64> {
    let is_whole = |number: &f64| *number >= 0.0 && number.fract() == 0.0;
    value.as_u64().or(value.as_f64().filter(is_whole).map(|number| number as u64))
}

fn count(object: &Value, key: &str) -> Result<Option<u64>> {
    let read = |value| whole(value).filter(|count| *count < LARGEST_COUNT);
    field(object, key, "a whole number below 2^53", read)
}

fn settings(global: &Value) -> Result<Map<String, Value>> {
    let text = |key| field(global, key, "text", |value| value.as_str().map(str::to_lowercase));
    let switch = |key| field(global, key, "true or false", Value::as_bool);
    let phy = text("featherbench:profile")?.map(|name| name.replace('.', ""));
    let given = [
        ("phy", phy.map(Value::from)),
        ("rate", text("featherbench:modulation")?.map(Value::from)),
        ("pilots", text("featherbench:pilots")?.map(Value::from)),
        ("crc", switch("featherbench:crc32")?.map(Value::from)),
        ("scramble", switch("featherbench:scramble")?.map(Value::from)),
    ];
    Ok(given.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect())
}

fn field<'a, T>(
    object: &'a Value,
    key: &str,
    expected: &str,
    read: impl Fn(&'a Value) -> Option<T>,
) -> Result<Option<T>> {
    match &object[key] {
        Value::Null => Ok(None),
        value => read(value)
            .map(Some)
            .ok_or_else(|| format!("{key} must be {expected}, not {:.40}.", value.to_string())),
    }
}
