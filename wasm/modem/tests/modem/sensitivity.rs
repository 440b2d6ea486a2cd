use featherbench_modem::{Channel, Counts, Echo, bit_error_rate, count_errors};

use crate::{RATES, waveform};

fn counts(rate: &str, bytes: usize, frames: u32, snr_db: f64, channel: Channel) -> Counts {
    count_errors(waveform(rate), &Channel { snr_db: Some(snr_db), ..channel }, bytes, frames, 1)
        .unwrap()
}

#[test]
fn the_papers_frame_gets_through_at_11_2_db_and_not_below_theory() {
    assert!(counts("qpsk", 92, 500, 11.2, Channel::default()).intact >= 450);
    assert!(counts("qpsk", 92, 500, 10.0, Channel::default()).intact < 450);
}

#[test]
fn every_80211a_rate_gets_through_near_the_ideal_and_not_below_it() {
    let targets = [1.4, 3.1, 4.5, 7.0, 10.0, 13.3, 17.3, 18.8];
    let ideals = [-0.3, 2.3, 2.7, 5.3, 8.2, 11.6, 15.6, 17.1];
    for ((rate, target), ideal) in RATES[4..].iter().zip(targets).zip(ideals) {
        let channel = Channel { frequency_spread: 0.7424, ..Channel::default() };
        assert!(counts(rate, 996, 30, target, channel.clone()).intact >= 27, "{rate}");
        assert!(counts(rate, 996, 30, ideal - 1.0, channel).intact < 27, "{rate}");
    }
}

#[test]
fn raw_bit_errors_lie_within_half_a_decibel_of_theory() {
    for (rate, snr_db) in
        [("bpsk", 5.0), ("qpsk", 8.0), ("16qam", 14.0), ("64qam", 20.0), ("36", 14.0)]
    {
        let counts = counts(rate, 500, 100, snr_db, Channel::default());
        let measured = counts.raw_bit_errors as f64 / counts.raw_bits as f64;
        let theory = |loss: f64| bit_error_rate(waveform(rate), snr_db - loss);
        assert!(
            (theory(-0.1)..theory(0.5)).contains(&measured),
            "{rate}: {measured} for {}",
            theory(0.0)
        );
    }
}

#[test]
fn echoes_within_the_prefix_are_equalised_whichever_is_strongest() {
    for (delay, gain) in [(1, 0.6), (5, 0.6), (14, 0.6), (4, 1.7), (11, 1.7)] {
        for rate in ["16qam", "54"] {
            let echoes = vec![Echo { delay, gain, phase: 1.0 }];
            let channel = Channel { echoes, frequency_spread: 0.7, ..Channel::default() };
            let intact = counts(rate, 200, 40, 30.0, channel).intact;
            assert!(intact >= 38, "{rate}, delay {delay}, gain {gain}: {intact}");
        }
    }
}

#[test]
fn whole_carrier_offsets_phase_noise_and_clipping_are_survived() {
    let cases = [
        ("qpsk", Channel { frequency_spread: 10.0, ..Channel::default() }),
        ("24", Channel { frequency_spread: 1.8, ..Channel::default() }),
        ("qpsk", Channel { phase_noise: 0.15, clip_db: Some(6.0), ..Channel::default() }),
        ("24", Channel { phase_noise: 0.1, clip_db: Some(6.0), ..Channel::default() }),
    ];
    for (rate, channel) in cases {
        let intact = counts(rate, 300, 100, 22.0, channel.clone()).intact;
        assert!(intact >= 97, "{rate}, {channel:?}: {intact}");
    }
}
