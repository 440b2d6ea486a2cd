use featherbench_modem::{Complex, SampleType, api, read_metadata};
use proptest::collection::vec;
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::{any_waveform, decode, good_bytes, noise, seeded, waveform};

const LENGTH: usize = 200_000;

#[test]
fn signals_that_are_not_frames_give_none() {
    let tone =
        |step: f32| (0..LENGTH).map(move |n| Complex::from_polar(1.0, step * (n % 4000) as f32));
    let signals: [(&str, Vec<Complex>); 7] = [
        ("silence", vec![Complex::default(); LENGTH]),
        ("DC", tone(0.0).collect()),
        ("noise", noise(10 * LENGTH, 1)),
        ("a tone", tone(std::f32::consts::TAU * 0.11).collect()),
        ("a noisy tone", tone(0.3).zip(noise(LENGTH, 2)).map(|(a, b)| a + b * 0.2).collect()),
        ("NaN", vec![Complex::new(f32::NAN, f32::NAN); LENGTH]),
        ("infinity", vec![Complex::new(f32::INFINITY, f32::MIN); LENGTH]),
    ];
    for (name, samples) in &signals {
        for rate in ["qpsk", "6"] {
            assert_eq!(decode(waveform(rate), samples), [], "{name}, {rate}");
        }
    }
}

#[test]
fn a_frame_cut_short_is_not_good_and_does_not_hide_the_next() {
    for rate in ["qpsk", "12"] {
        let long = waveform(rate).transmit(&[0x5a; 900], 0).unwrap().samples;
        let next = waveform(rate).transmit(b"the next frame", 1).unwrap();
        for kept in (0..2000).step_by(53) {
            assert_eq!(decode(waveform(rate), &long[..kept]), [], "{rate}, {kept}");
            let samples = [&long[..kept], &[Complex::default(); 100], &next.samples].concat();
            assert_eq!(
                good_bytes(decode(waveform(rate), &samples)),
                [&next.delivered[..]],
                "{rate}, {kept}"
            );
        }
    }
}

#[test]
fn a_dc_offset_and_nans_before_a_frame_do_not_cost_it() {
    for (rate, offset) in [("qpsk", 7.0), ("24", 0.1)] {
        let sent = waveform(rate).transmit(b"through", 0).unwrap();
        let samples =
            [&[Complex::new(f32::NAN, 0.0); 99][..], &[Complex::default(); 500], &sent.samples]
                .concat();
        let samples: Vec<_> = samples.iter().map(|sample| sample + offset).collect();
        assert_eq!(good_bytes(decode(waveform(rate), &samples)), [sent.delivered]);
    }
}

fn any_json() -> impl Strategy<Value = Value> {
    let leaf = prop_oneof![
        Just(Value::Null),
        any::<bool>().prop_map(Value::from),
        any::<i64>().prop_map(Value::from),
        any::<f64>().prop_map(Value::from),
        "cf32_le|ci8|.{0,50}".prop_map(Value::from),
    ];
    let key = "core:(datatype|sample_rate|num_channels|header_bytes|dataset|offset|sample_start|global_index|extensions)|featherbench:(waveform|crc32)";
    leaf.prop_recursive(2, 12, 4, move |inner| {
        prop_oneof![
            vec(inner.clone(), 0..3).prop_map(Value::from),
            vec((key, inner), 0..4).prop_map(Value::from_iter)
        ]
    })
}

proptest! {
    #![proptest_config(seeded(1000))]

    #[test]
    fn a_damaged_frame_never_passes_with_other_bytes(
        waveform in any_waveform(),
        payload in vec(any::<u8>(), 1..80),
        damage in vec((any::<usize>(), prop_oneof![1..4usize, 1..200usize], any::<u32>(), any::<bool>()), 1..4),
    ) {
        let sent = waveform.transmit(&payload, 0).unwrap();
        let mut samples = sent.samples;
        for (start, length, bits, scales) in damage {
            let (start, value) = (start % samples.len(), f32::from_bits(bits));
            for sample in samples.iter_mut().skip(start).take(length) {
                *sample = if scales { *sample * value } else { Complex::new(value, -value) };
            }
        }
        for frame in decode(waveform, &samples) {
            prop_assert!(frame.crc_ok != Some(true) || frame.bytes == sent.delivered);
            prop_assert!([frame.snr_db, frame.evm_db, frame.frequency_offset].iter().all(|figure| figure.is_finite()));
        }
    }

    #[test]
    fn any_bytes_as_samples_give_no_good_frame(waveform in any_waveform(), bytes in vec(any::<u8>(), 0..300)) {
        for sample_type in ["cf32", "cf64_be", "ci16", "cu8"] {
            let sample_type = SampleType::try_from(sample_type.to_owned()).unwrap();
            let frames = decode(waveform, &sample_type.read(&bytes.repeat(12)));
            prop_assert!(frames.iter().all(|frame| frame.crc_ok != Some(true)));
        }
    }

    #[test]
    fn metadata_is_read_or_refused_in_a_sentence(global in any_json(), captures in any_json(), cut in 0..600usize) {
        let mut document = json!({"global": global, "captures": captures});
        if let Some(global) = document["global"].as_object_mut() {
            global.entry("core:datatype").or_insert("ci16_le".into());
        }
        let text = document.to_string();
        match read_metadata(&text.as_bytes()[..cut.min(text.len())]) {
            Ok(metadata) => prop_assert!(metadata.sample_rate.is_none_or(|rate| rate > 0.0)),
            Err(message) => prop_assert!(message.ends_with('.') && message.len() < 300),
        }
    }
}

#[test]
fn a_bad_request_is_refused_by_its_cause() {
    let refusal = |waveform: Value, payload: &[u8]| {
        api::call(&json!({"encode": {"waveform": waveform, "number": 0}}).to_string(), payload)
            .err()
            .unwrap()
    };
    assert_eq!(refusal(json!({"phy": "lte"}), b"x"), "Unknown phy 'lte'. Known: gnuradio, 80211a.");
    assert!(refusal(json!({"phy": "80211a", "rate": "11"}), b"x").contains("rate '11'"));
    assert!(refusal(json!({"phy": "gnuradio"}), &[0; 4092]).contains("1 to 4091 bytes"));
}
