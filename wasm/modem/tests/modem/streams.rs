use featherbench_modem::{Channel, Complex, Path, Receiver};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::{RATES, any_waveform, decode, good_bytes, noise, seeded, waveform};

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn frames_back_to_back_come_out_as_they_went_in(
        waveform in any_waveform(),
        payloads in vec(prop_oneof![vec(any::<u8>(), 1..200), vec(Just(0), 1..200)], 1..4),
        lead in 0..40usize,
        scale in prop_oneof![Just(1e-6f32), Just(1.0), Just(1e6)],
    ) {
        let (mut samples, mut expected) = (vec![Complex::default(); lead], Vec::new());
        for (number, payload) in (0..).zip(&payloads) {
            let sent = waveform.transmit(payload, number).unwrap();
            expected.push((samples.len() as i64, sent.delivered));
            samples.extend(sent.samples.iter().map(|sample| sample * scale));
        }
        let frames = decode(waveform, &samples);
        prop_assert!(frames.iter().all(|frame| frame.crc_ok != Some(false)));
        prop_assert_eq!(frames.into_iter().map(|frame| (frame.start, frame.bytes)).collect::<Vec<_>>(), expected);
    }

    #[test]
    fn neither_chunks_nor_the_path_change_the_frames(
        waveform in any_waveform(),
        snr_db in 2.0..25.0,
        seed: u32,
        chunks in vec(prop_oneof![1..20usize, 1..3000usize], 1..8),
    ) {
        let channel = Channel { snr_db: Some(snr_db), frequency_spread: 0.7, ..Channel::default() };
        let mut samples = Vec::new();
        for number in 0..4 {
            let sent = waveform.transmit(&seed.to_le_bytes().repeat(1 + 20 * number), seed).unwrap();
            samples.extend(channel.pass(&sent.samples, u64::from(seed) + number as u64).unwrap().samples);
        }
        let mut receiver = Receiver::new(waveform, Path::PORTABLE, false);
        let (mut rest, mut frames) = (&samples[..], Vec::new());
        for &size in chunks.iter().cycle() {
            let Some(chunk) = rest.split_off(..size) else { break };
            frames.extend(receiver.push(chunk));
        }
        frames.extend(receiver.push(rest));
        frames.extend(receiver.finish());
        prop_assert_eq!(frames, decode(waveform, &samples));
    }
}

#[test]
fn the_longest_frames_survive_the_widest_clock_offset() {
    let payload: Vec<u8> = noise(4091, 1).iter().map(|sample| sample.re.to_bits() as u8).collect();
    for (rate, clock_ppm) in RATES.into_iter().zip([40.0, -40.0].into_iter().cycle()) {
        let sent = waveform(rate).transmit(&payload, 0).unwrap();
        let channel =
            Channel { snr_db: Some(32.0), clock_ppm, frequency_offset: 0.74, ..Channel::default() };
        let frames = decode(waveform(rate), &channel.pass(&sent.samples, 2).unwrap().samples);
        assert!(good_bytes(frames) == [sent.delivered], "{rate}");
    }
}

#[test]
fn an_80211a_frame_is_found_with_any_part_of_its_short_training_lost() {
    for (lost, spacings) in (100..=160).step_by(7).zip([0.0, 0.7, -1.2].into_iter().cycle()) {
        let sent = waveform("36").transmit(&[0x5a; 200], 0).unwrap();
        let channel =
            Channel { snr_db: Some(20.0), frequency_offset: spacings, ..Channel::default() };
        let passage = channel.pass(&sent.samples[lost..], 1).unwrap();
        let frames = decode(waveform("6"), &passage.samples);
        assert_eq!(frames[0].start, passage.start as i64 - lost as i64);
        assert_eq!(good_bytes(frames), [sent.delivered], "{lost}");
    }
}

#[test]
fn memory_does_not_grow_with_the_stream() {
    for rate in ["qpsk", "54"] {
        let frame = waveform(rate).transmit(&[7; 100], 0).unwrap().samples;
        let stretch = [noise(5000, 3), frame].concat();
        let mut receiver = Receiver::new(waveform(rate), Path::fastest(), false);
        for _ in 0..100 {
            receiver.push(&stretch);
            assert!(receiver.buffered() < 3000);
        }
    }
}
