use super::{
    PREAMBLE, RATES, Rate, SERVICE_BITS, bits_through_tail, coding, constellation, pilot_polarity,
    scrambler, signal, training, viterbi,
};
use crate::carriers::{DATA, PREFIX, Row};
use crate::demodulator::{Demodulator, Lock};
use crate::detector::Detector;
use crate::frame::{Frame, ends_in_its_crc};
use crate::math::{angle, correlate, phasor};
use crate::receiver::{Attempt, Outcome};
use crate::tuner::Tuner;
use crate::{estimate, fft};

/// The short training field repeats every 16 samples.
pub const DETECTOR: Detector = Detector { lag: 1, window: 6, threshold: 0.11, rivals: 5 };
/// The long symbols come at least this long after the detector's peak.
const EARLIEST_LONG: usize = 64;
/// How much of the long field's guard helps to measure the frequency. Echoes spoil its start.
const USABLE_GUARD: usize = 16;

pub fn receive(attempt: &Attempt) -> Outcome {
    let Some(lock) = lock(attempt) else { return Outcome::Nothing };
    let start = lock.window + lock.back_off - PREFIX - PREAMBLE;
    let mut demodulator = Demodulator::new(attempt.samples, lock, attempt.path);

    let (field, _) = decode(attempt, &mut demodulator, RATES[0], 0, signal::BITS);
    let Some((rate, psdu_bytes)) =
        signal::unpack(u32::from_le_bytes([field[0], field[1], field[2], 0]))
    else {
        return Outcome::Nothing;
    };
    let end = start + rate.frame_samples(psdu_bytes);
    if end > attempt.usable {
        return Outcome::Unfinished(end);
    }

    demodulator.begin_payload(constellation(rate.modulation), attempt.inspect);
    let (scrambled, labels) =
        decode(attempt, &mut demodulator, rate, 1, bits_through_tail(psdu_bytes));
    // SERVICE begins with zeros, so it shows the scrambler's own output.
    let state = scrambler::state_before(scrambled[0]);
    let plain = scrambled.iter().zip(scrambler::bytes(state)).map(|(byte, mask)| byte ^ mask);
    let bytes: Vec<u8> = plain.skip(SERVICE_BITS / 8).take(psdu_bytes).collect();
    let quality = demodulator.finish(&attempt.samples[start..end]);
    Outcome::Found(Box::new(Frame {
        crc_ok: Some(ends_in_its_crc(&bytes)),
        bytes,
        start: start as i64,
        samples: end - start,
        rate: rate.megabits.to_string(),
        modulation: rate.modulation,
        number: state.into(),
        snr_db: quality.snr_db,
        evm_db: quality.evm_db,
        frequency_offset: quality.frequency_offset,
        labels,
        trace: quality.trace,
    }))
}

/// Decodes `bits` bits that end in a tail. Gives them packed, and the labels of the nearest points.
fn decode(
    attempt: &Attempt,
    demodulator: &mut Demodulator,
    rate: Rate,
    first_symbol: usize,
    bits: usize,
) -> (Vec<u8>, Vec<u8>) {
    let symbols = bits.div_ceil(rate.data_bits());
    let mut soft = Vec::with_capacity(2 * symbols * rate.data_bits());
    let mut labels = Vec::with_capacity(symbols * DATA);
    for index in first_symbol..first_symbol + symbols {
        let symbol =
            demodulator.next(constellation(rate.modulation), 1.0, pilot_polarity(index), DATA);
        coding::append_soft_bits(rate, &symbol.points, &demodulator.weights, &mut soft);
        labels.extend(symbol.labels);
    }
    (viterbi::decode(&soft[..2 * bits], attempt.path), labels)
}

fn lock(attempt: &Attempt) -> Option<Lock> {
    let (samples, period) = (attempt.samples, fft::SIZE);
    let coarse = angle(attempt.reading.correlation) / 16.0;
    let earliest = attempt.peak + EARLIEST_LONG;
    let long = earliest + training::find_long(&samples[earliest..], coarse, attempt.path)?;

    let repeat = correlate(
        &samples[long - USABLE_GUARD..long + period - 4],
        &samples[long - USABLE_GUARD + period..],
    );
    let fine = angle(repeat * phasor(-coarse * period as f64)) / period as f64;
    let tuner = Tuner::new(coarse + fine, long);

    let signs = Row::from_bins(&training::LONG);
    let look = |window: usize| tuner.row(samples, window).times(&signs);
    let back_off = estimate::timing(&look(long))?.back_off;
    let (first, second) = (look(long - back_off), look(long - back_off + period));
    let noise = Row::from_fn(|i| first.at(i) - second.at(i)).mean_power() / 2.0;
    let mean = Row::from_fn(|i| (first.at(i) + second.at(i)) * 0.5);
    let response = estimate::smooth(&mean, noise / 2.0, back_off);
    let window = long + 2 * period + PREFIX - back_off;
    response.mean_power().is_normal().then_some(Lock { tuner, window, back_off, response, noise })
}
