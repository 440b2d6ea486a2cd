use featherbench_modem::{Channel, count_errors};

use crate::{RATES, decode, good_bytes, waveform};

fn faults() -> [Channel; 4] {
    let clean = || Channel { frequency_spread: 1.2, ..Channel::default() };
    [
        Channel { dc_db: Some(0.0), ..clean() },
        Channel { dc_db: Some(10.0), dc_drift: 3e-4, ..clean() },
        Channel { iq_gain_db: 2.0, iq_phase_degrees: -10.0, ..clean() },
        Channel { dc_db: Some(0.0), iq_gain_db: -1.0, iq_phase_degrees: 5.0, ..clean() },
    ]
}

#[test]
fn an_offset_or_an_image_costs_less_than_0_3_db() {
    for (rate, bytes, snr_db) in [("qpsk", 92, 9.5), ("54", 200, 16.0)] {
        let intact = |snr_db: f64, channel: Channel| {
            let channel = Channel { snr_db: Some(snr_db), ..channel };
            count_errors(waveform(rate), &channel, bytes, 400, 1).unwrap().intact
        };
        let clean = intact(snr_db, Channel { frequency_spread: 1.2, ..Channel::default() });
        assert!((100..350).contains(&clean), "{rate}: {clean} is off the slope");
        for channel in faults() {
            assert!(intact(snr_db + 0.3, channel.clone()) >= clean, "{rate}, {channel:?}");
        }
    }
}

#[test]
fn a_recording_of_one_frame_alone_is_corrected_wherever_the_offset_falls() {
    for (seed, rate) in (0..).zip(RATES) {
        for (fault, spacings) in faults().into_iter().zip([1.0, 0.4, 0.0, -1.0]) {
            let sent = waveform(rate).transmit(&[seed as u8 + 90; 300], 0).unwrap();
            let channel = Channel {
                snr_db: Some(32.0),
                frequency_offset: spacings,
                frequency_spread: 0.0,
                ..fault
            };
            let passage = channel.pass(&sent.samples, seed).unwrap();
            let frames = decode(waveform(rate), &passage.samples[passage.start..]);
            assert!((frames[0].snr_db - 32.0).abs() < 2.0, "{rate}, {channel:?}: {frames:?}");
            assert_eq!(good_bytes(frames), [sent.delivered], "{rate}, {channel:?}");
        }
    }
}
