//! The SIGNAL field: rate, length, parity and tail.

use super::{RATES, Rate};

pub const BITS: usize = 24;

pub fn pack(rate: Rate, psdu_bytes: usize) -> u32 {
    let fields = rate.code | (psdu_bytes as u32) << 5;
    fields | (fields.count_ones() % 2) << 17
}

pub fn unpack(field: u32) -> Option<(Rate, usize)> {
    let rate = RATES.into_iter().find(|rate| rate.code == field & 15)?;
    let psdu_bytes = (field >> 5 & 0xfff) as usize;
    (psdu_bytes > 0 && pack(rate, psdu_bytes) == field).then_some((rate, psdu_bytes))
}
