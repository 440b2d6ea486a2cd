//! An OFDM modem with two physical layers: GNU Radio's stock chain and IEEE 802.11a.
//!
//! [`Waveform::transmit`] makes a frame, [`Channel`] impairs it and [`Receiver`] finds it again.
//! Every vector path does the portable path's arithmetic in the same order, so a seed gives the
//! same samples and frames on every processor and in the browser.

pub mod api;
#[cfg(target_arch = "wasm32")]
mod browser;
mod carriers;
mod channel;
mod constellation;
mod demodulator;
mod detector;
mod estimate;
mod fft;
mod frame;
mod front_end;
mod gnuradio;
mod kalman;
mod math;
#[cfg(not(target_arch = "wasm32"))]
mod native;
mod receiver;
mod recording;
mod spectrum;
mod sweep;
mod theory;
mod tuner;
mod vector;
mod views;
mod waveform;
mod wifi;

pub use channel::{Channel, Echo};
pub use frame::{Frame, Transmission};
pub use math::Complex;
pub use receiver::Receiver;
pub use recording::{Reading, SampleReader, SampleType, Source, read_metadata};
pub use sweep::{Counts, count_errors};
pub use theory::bit_error_rate;
pub use vector::Path;
pub use waveform::Waveform;

/// An error is a complete sentence for the user about their input.
pub type Result<T> = std::result::Result<T, String>;
