//! Error counts of the whole receiver, which is told nothing of timing, frequency or channel.

use std::collections::VecDeque;

use rand::{RngCore, SeedableRng};
use serde::Serialize;

use crate::Result;
use crate::channel::{Channel, Random};
use crate::frame::{Frame, Transmission};
use crate::receiver::Receiver;
use crate::vector::Path;
use crate::waveform::Waveform;

/// A frame found within this many samples of one that was sent is that frame.
const SAME_START: i64 = 80;

#[derive(Debug, Default, PartialEq, Serialize)]
pub struct Counts {
    pub frames: u64,
    /// Frames found with the right length and rate. Bits are counted in these only.
    pub found: u64,
    /// Frames found with every byte right.
    pub intact: u64,
    pub bits: u64,
    pub bit_errors: u64,
    /// Bits as the carriers hold them, before any error correction.
    pub raw_bits: u64,
    pub raw_bit_errors: u64,
}

/// Sends `frames` frames of random bytes as one stream.
pub fn count_errors(
    waveform: Waveform,
    channel: &Channel,
    payload_bytes: usize,
    frames: u32,
    seed: u64,
) -> Result<Counts> {
    waveform.air_samples(payload_bytes)?;
    let mut random = Random::seed_from_u64(seed);
    let mut receiver = Receiver::new(waveform, Path::fastest(), false);
    let mut tally = Tally {
        counts: Counts { frames: frames.into(), ..Counts::default() },
        bits_a_point: waveform.constellation().modulation.bits() as u64,
        awaited: VecDeque::new(),
    };
    let (mut payload, mut position) = (vec![0; payload_bytes], 0);
    for _ in 0..frames {
        random.fill_bytes(&mut payload);
        let mut sent = waveform.transmit(&payload, random.next_u32())?;
        let passage = channel.pass(&std::mem::take(&mut sent.samples), random.next_u64())?;
        tally.awaited.push_back((position + passage.start as i64, sent));
        position += passage.samples.len() as i64;
        tally.count(receiver.push(&passage.samples));
        tally.give_up_before(position - receiver.buffered() as i64);
    }
    tally.count(receiver.finish());
    Ok(tally.counts)
}

struct Tally {
    counts: Counts,
    bits_a_point: u64,
    /// Frames that the receiver may still report, with their starts.
    awaited: VecDeque<(i64, Transmission)>,
}

impl Tally {
    fn give_up_before(&mut self, position: i64) {
        while self.awaited.pop_front_if(|(start, _)| *start < position - SAME_START).is_some() {}
    }

    fn count(&mut self, frames: Vec<Frame>) {
        for frame in frames {
            self.give_up_before(frame.start);
            let is_this = |(start, sent): &mut (i64, Transmission)| {
                *start <= frame.start + SAME_START
                    && sent.delivered.len() == frame.bytes.len()
                    && sent.labels.len() == frame.labels.len()
            };
            let Some((_, sent)) = self.awaited.pop_front_if(is_this) else { continue };
            let wrong = differing_bits(&sent.delivered, &frame.bytes);
            let counts = &mut self.counts;
            counts.found += 1;
            counts.intact += u64::from(wrong == 0 && frame.crc_ok != Some(false));
            counts.bits += 8 * frame.bytes.len() as u64;
            counts.bit_errors += wrong;
            counts.raw_bits += self.bits_a_point * frame.labels.len() as u64;
            counts.raw_bit_errors += differing_bits(&sent.labels, &frame.labels);
        }
    }
}

fn differing_bits(sent: &[u8], received: &[u8]) -> u64 {
    sent.iter().zip(received).map(|(a, b)| u64::from((a ^ b).count_ones())).sum()
}
