use super::header::Header;
use super::{
    BODY_SEED, HEADER_SEED, STOCK_AMPLITUDE, SYNC_WORDS, Settings, constellation, regroup,
};
use crate::carriers::{DATA, PREFIX, with_pilots};
use crate::constellation::Modulation;
use crate::fft::{self, Block};
use crate::math::Complex;

/// The samples, unscaled as GNU Radio's are, and the labels of the payload's points.
pub fn transmit(settings: Settings, body: &[u8], number: u32) -> (Vec<Complex>, Vec<u8>) {
    let mut samples = Vec::with_capacity(settings.frame_samples(body.len()));
    let mut send = |bins: Block| {
        let symbol = fft::inverse(bins);
        samples.extend(&symbol[fft::SIZE - PREFIX..]);
        samples.extend(symbol);
    };
    let symbol = |labels: &[u8], modulation: Modulation, index: usize| {
        let is_large = settings.stock_amplitude && modulation == Modulation::Qpsk;
        let amplitude = if is_large { STOCK_AMPLITUDE } else { 1.0 };
        let points = &constellation(modulation).points;
        let points = labels.iter().map(|&label| points[usize::from(label)] * amplitude);
        with_pilots(points, settings.polarity(index))
    };
    SYNC_WORDS.into_iter().for_each(&mut send);

    let mut header =
        Header { body_bytes: body.len() as u16, number: (number % 4096) as u16 }.pack();
    settings.whiten(&mut header, HEADER_SEED);
    send(symbol(&regroup(&header, 8, 1), Modulation::Bpsk, 0));

    let mut body = body.to_vec();
    settings.whiten(&mut body, BODY_SEED);
    let labels = regroup(&body, 8, settings.modulation.bits());
    for (index, labels) in labels.chunks(DATA).enumerate() {
        send(symbol(labels, settings.modulation, 1 + index));
    }
    (samples, labels)
}
