use std::f64::consts::TAU;

use featherbench_modem::{Channel, Complex, Frame, Path, Reading, Source};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{seeded, waveform};

fn source(value: Value) -> Source {
    serde_json::from_value(value).unwrap()
}

fn bytes_of(samples: &[Complex]) -> &[u8] {
    bytemuck::cast_slice(samples)
}

fn read(source: &Source, path: Path, bytes: &[u8], sizes: &[usize]) -> Vec<Frame> {
    let mut reading = Reading::new(source, waveform("12"), path, false).unwrap();
    let (mut rest, mut frames) = (bytes, Vec::new());
    for &size in sizes.iter().cycle() {
        let Some(chunk) = rest.split_off(..size) else { break };
        frames.extend(reading.push(chunk));
    }
    [frames, reading.push(rest), reading.finish().0].concat()
}

/// What is left of a tone at `hertz`, against one at that frequency, and the power of the rest.
fn tone_through(sample_rate: f64, offset_hz: f64, hertz: f64) -> (Complex, f32) {
    let tone = |turns: f64| Complex::from_polar(1.0, (TAU * turns.fract()) as f32);
    let recorded: Vec<_> = (0..(sample_rate / 5e3) as u32)
        .map(|n| tone((offset_hz + hertz) / sample_rate * f64::from(n)))
        .collect();
    let tuning = json!({"sample_rate": sample_rate, "offset_hz": offset_hz});
    let source = source(json!({"sample_type": "cf32", "tuning": tuning}));
    let signal = source.signal(waveform("6"), bytes_of(&recorded)).unwrap();
    assert!(signal.len().abs_diff(4000) <= 1);
    let gains: Vec<_> = (100..3900).map(|n| signal[n] / tone(hertz / 20e6 * n as f64)).collect();
    let gain = gains.iter().sum::<Complex>() / gains.len() as f32;
    (gain, gains.iter().map(|each| (each - gain).norm_sqr()).sum::<f32>() / gains.len() as f32)
}

#[test]
fn resampling_keeps_the_carriers_and_stops_what_would_fold_onto_them() {
    for (rate, offset) in [(20.003e6, 0.0), (25e6, 0.0), (30.72e6, 2e6), (50e6, -9e6), (1e9, 1e8)] {
        for hertz in [-8.4e6, 0.9e6, 8.4e6] {
            let (gain, rest) = tone_through(rate, offset, hertz);
            assert!((gain - 1.0).norm() < 0.005 && rest < 1e-5, "{rate}, {hertz}: {gain}, {rest}");
        }
        if rate > 24e6 {
            let (gain, rest) = tone_through(rate, offset, -11.6e6);
            assert!(gain.norm_sqr() + rest < 2e-6, "{rate}: {gain}, {rest}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn neither_cuts_nor_headers_nor_the_path_change_a_recordings_frames(
        tuning in prop_oneof![
            Just(json!({})),
            Just(json!({"sample_rate": 20.0002e6})),
            Just(json!({"sample_rate": 20.0002e6, "offset_hz": 2e5})),
        ],
        mut headers in vec((0..20_000u64, 1..40usize), 0..5),
        sizes in vec(prop_oneof![1..20usize, 1..30_000usize], 1..8),
    ) {
        let channel = Channel { snr_db: Some(15.0), dc_db: Some(0.0), ..Channel::default() };
        let sent = waveform("12").transmit(&[7; 900], 0).unwrap().samples;
        let samples = channel.pass(&sent, 1).unwrap().samples.repeat(2);
        let plain = source(json!({"sample_type": "cf32", "tuning": tuning}));
        let expected = read(&plain, Path::fastest(), bytes_of(&samples), &[usize::MAX]);
        prop_assert_eq!(expected.len(), 2);

        headers.sort();
        let mut bytes = bytes_of(&samples).to_vec();
        for &(start, length) in headers.iter().rev() {
            bytes.splice(8 * start as usize..8 * start as usize, vec![0x7f; length]);
        }
        let chunks: Vec<_> = headers
            .iter()
            .map(|(start, length)| json!({"start": start, "header_bytes": length, "after_break": false}))
            .collect();
        let source = source(json!({"sample_type": "cf32", "tuning": tuning, "layout": {"chunks": chunks}}));
        prop_assert_eq!(read(&source, Path::PORTABLE, &bytes, &sizes), expected);
    }
}
