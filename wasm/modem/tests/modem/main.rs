//! One test program, since each further one would be linked anew.

mod bad_input;
mod channel;
mod front_ends;
mod recordings;
mod sensitivity;
mod streams;

use featherbench_modem::{Complex, Frame, Path, Receiver, Waveform};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand::{Rng, SeedableRng};
use rand_distr::StandardNormal;
use rand_xoshiro::Xoshiro256PlusPlus;
use serde_json::json;

const RATES: [&str; 12] =
    ["bpsk", "qpsk", "16qam", "64qam", "6", "9", "12", "18", "24", "36", "48", "54"];

fn waveform(rate: &str) -> Waveform {
    let phy = if rate.parse::<u8>().is_ok() { "80211a" } else { "gnuradio" };
    serde_json::from_value(json!({"phy": phy, "rate": rate})).unwrap()
}

fn any_waveform() -> impl Strategy<Value = Waveform> {
    let gnuradio =
        (0..4usize, any::<[bool; 4]>()).prop_map(|(rate, [crc, scramble, polarity, stock])| {
            let request = json!({
                "phy": "gnuradio", "rate": RATES[rate], "crc": crc, "scramble": scramble,
                "pilots": if polarity { "polarity" } else { "fixed" },
                "amplitude": if stock { "stock" } else { "paper" },
            });
            serde_json::from_value(request).unwrap()
        });
    prop_oneof![gnuradio, (4..12usize).prop_map(|rate| waveform(RATES[rate]))]
}

/// The same cases in every run, unless `PROPTEST_RNG_SEED` picks others.
fn seeded(cases: u32) -> Config {
    let mut config = Config { cases, failure_persistence: None, ..Config::default() };
    if config.rng_seed == RngSeed::Random {
        config.rng_seed = RngSeed::Fixed(1);
    }
    config
}

fn decode(waveform: Waveform, samples: &[Complex]) -> Vec<Frame> {
    let mut receiver = Receiver::new(waveform, Path::fastest(), false);
    [receiver.push(samples), receiver.finish()].concat()
}

fn good_bytes(frames: Vec<Frame>) -> Vec<Vec<u8>> {
    frames
        .into_iter()
        .filter(|frame| frame.crc_ok != Some(false))
        .map(|frame| frame.bytes)
        .collect()
}

/// With a power of 2.
fn noise(length: usize, seed: u64) -> Vec<Complex> {
    let mut random = Xoshiro256PlusPlus::seed_from_u64(seed);
    (0..length)
        .map(|_| Complex::new(random.sample(StandardNormal), random.sample(StandardNormal)))
        .collect()
}
