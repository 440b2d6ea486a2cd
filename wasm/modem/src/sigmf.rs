//! Reads what a receiver needs from SigMF metadata.

use serde::Serialize;
use serde_json::{Map, Value};

use crate::Result;
use crate::samples::SampleType;

#[derive(Debug, PartialEq, Serialize)]
pub struct Metadata {
    pub sample_type: SampleType,
    pub sample_rate: Option<f64>,
    /// Bytes of the data file before and after the samples.
    pub header_bytes: u64,
    pub trailing_bytes: u64,
    /// The data file's name, where it is not the metadata's own.
    pub dataset: Option<String>,
    /// The fields of a profile that the `featherbench:` keys give.
    pub settings: Map<String, Value>,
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
    let count = |object, key| field(object, key, "a whole number", Value::as_u64);
    if let Some(channels) = count(global, "core:num_channels")?.filter(|channels| *channels != 1) {
        return Err(format!(
            "The recording has {channels} channels (core:num_channels); only one can be read."
        ));
    }
    let captures =
        field(&document, "captures", "a list", Value::as_array)?.map_or(&[][..], Vec::as_slice);
    let headers: Vec<_> = captures
        .iter()
        .map(|capture| count(capture, "core:header_bytes"))
        .collect::<Result<_>>()?;
    if headers.iter().skip(1).flatten().any(|bytes| *bytes > 0) {
        return Err("Only the first capture may have core:header_bytes.".into());
    }
    Ok(Metadata {
        sample_type: datatype.to_owned().try_into()?,
        sample_rate: field(global, "core:sample_rate", "a positive number", positive)?,
        header_bytes: headers.first().copied().flatten().unwrap_or(0),
        trailing_bytes: count(global, "core:trailing_bytes")?.unwrap_or(0),
        dataset: field(global, "core:dataset", "text", Value::as_str)?.map(str::to_owned),
        settings: settings(global)?,
    })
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
