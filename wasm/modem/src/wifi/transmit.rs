use super::{
    RATES, Rate, SERVICE_BITS, TAIL_BITS, bits_through_tail, coding, constellation, pilot_polarity,
    scrambler, signal, training,
};
use crate::carriers::{DATA, PREFIX, SYMBOL, with_pilots};
use crate::fft::{self, Block};
use crate::math::{Complex, ZERO};

/// The state in the standard's worked example.
const FIRST_STATE: u32 = 0b101_1101;

/// The samples, scaled and windowed as in the standard's example, and the labels of the data points.
pub fn transmit(rate: Rate, psdu: &[u8], number: u32) -> (Vec<Complex>, Vec<u8>) {
    let mut samples = vec![ZERO];
    append_field(&mut samples, *training::SHORT, 0, 160);
    append_field(&mut samples, *training::LONG, 32, 160);

    let field = signal::pack(rate, psdu.len());
    let signal =
        coding::encode(RATES[0], (0..signal::BITS).map(|place| (field >> place & 1) as u8));
    let state = 1 + (FIRST_STATE - 1 + number % 127) % 127;
    let labels = coding::encode(rate, data_bits(rate, psdu, state as u8));

    let data = labels.chunks(DATA).map(|labels| (labels, rate));
    for (index, (labels, rate)) in [(&signal[..], RATES[0])].into_iter().chain(data).enumerate() {
        let points = &constellation(rate.modulation).points;
        let bins = with_pilots(
            labels.iter().map(|&label| points[usize::from(label)]),
            pilot_polarity(index),
        );
        append_field(&mut samples, bins, fft::SIZE - PREFIX, SYMBOL);
    }
    (samples, labels)
}

fn data_bits(rate: Rate, psdu: &[u8], state: u8) -> Vec<u8> {
    let mut bits = vec![0; SERVICE_BITS];
    bits.extend(psdu.iter().flat_map(|byte| (0..8).map(move |place| byte >> place & 1)));
    bits.resize(rate.symbols(psdu.len()) * rate.data_bits(), 0);
    bits.iter_mut().zip(scrambler::sequence(state)).for_each(|(bit, mask)| *bit ^= mask);
    let tail_end = bits_through_tail(psdu.len());
    bits[tail_end - TAIL_BITS..tail_end].fill(0);
    bits
}

/// Each field runs one sample over, and shares that sample half and half with the next.
fn append_field(samples: &mut Vec<Complex>, bins: Block, first: usize, length: usize) {
    let period = fft::inverse(bins);
    let sample = |n: usize| period[(first + n) % fft::SIZE] / fft::SIZE as f32;
    *samples.last_mut().expect("the overlap") += sample(0) * 0.5;
    samples.extend((1..length).map(sample));
    samples.push(sample(length) * 0.5);
}
