//! The bit error rate of a receiver that knows timing, frequency and channel.

use crate::carriers::USED;
use crate::fft;
use crate::math::from_db;
use crate::waveform::Waveform;

/// Exact for the waveform's own labels, on white noise, before any error correction. It assumes
/// that payload and preamble have the same power, which GNU Radio's stock amplitude does not give.
pub fn bit_error_rate(waveform: Waveform, snr_db: f64) -> f64 {
    let constellation = waveform.constellation();
    let (top_i, top_q) = constellation.modulation.top_levels();
    let unit = f64::from(constellation.unit);
    // The noise fills all 64 bins, and the signal only the used ones.
    let noise = USED as f64 / fft::SIZE as f64 / from_db(snr_db);
    let beyond = |distance: f64| 0.5 * libm::erfc(distance / noise.sqrt());
    // The chance that level `sent` is taken for `decided`; the outer cells have no outer wall.
    let taken_for = |sent: f32, decided: f32, top: f32| {
        let distance = f64::from((decided - sent).abs());
        let is_outer = f64::from(decided.abs()) > (f64::from(top) - 1.0) * unit;
        let far_wall = if is_outer { 0.0 } else { beyond(distance + unit) };
        if top == 0.0 { 1.0 } else { beyond(distance - unit) - far_wall }
    };
    let points = || constellation.points.iter().enumerate();
    let wrong_bits = points().flat_map(|(label, sent)| {
        points().map(move |(other, decided)| {
            let chance =
                taken_for(sent.re, decided.re, top_i) * taken_for(sent.im, decided.im, top_q);
            chance * f64::from((label ^ other).count_ones())
        })
    });
    wrong_bits.sum::<f64>() / (constellation.points.len() * constellation.modulation.bits()) as f64
}
