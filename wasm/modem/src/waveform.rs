//! What both ends of a link agree on.

use serde::Deserialize;

use crate::constellation::{Constellation, Modulation};
use crate::frame::{CRC_BYTES, MAX_BODY_BYTES, Transmission, with_crc};
use crate::{Result, gnuradio, wifi};

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(try_from = "Request")]
pub struct Waveform {
    pub(crate) phy: Phy,
    /// Whether the transmitter appends a CRC-32. An 802.11a receiver always checks for one.
    pub(crate) crc: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Phy {
    GnuRadio(gnuradio::Settings),
    Wifi(wifi::Rate),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Request {
    phy: String,
    rate: Option<String>,
    crc: Option<bool>,
    scramble: Option<bool>,
    pilots: Option<String>,
    amplitude: Option<String>,
}

fn choose<T: Copy, N: AsRef<str>>(
    what: &str,
    name: Option<&str>,
    known: &[(N, T)],
) -> Result<Option<T>> {
    let Some(name) = name else { return Ok(None) };
    let found = known.iter().find(|(other, _)| other.as_ref() == name);
    found.map(|(_, value)| Some(*value)).ok_or_else(|| {
        let names: Vec<_> = known.iter().map(|(name, _)| name.as_ref()).collect();
        format!("Unknown {what} '{name:.40}'. Known: {}.", names.join(", "))
    })
}

impl TryFrom<Request> for Waveform {
    type Error = String;

    fn try_from(request: Request) -> Result<Self> {
        let rate = request.rate.as_deref();
        let phy = match request.phy.as_str() {
            "gnuradio" => {
                let modulations = Modulation::ALL.map(|modulation| (modulation.name(), modulation));
                let pilots = [("fixed", false), ("polarity", true)];
                let amplitudes = [("paper", false), ("stock", true)];
                Phy::GnuRadio(gnuradio::Settings {
                    modulation: choose("gnuradio rate", rate, &modulations)?
                        .unwrap_or(Modulation::Qpsk),
                    scramble: request.scramble.unwrap_or(false),
                    polarity_pilots: choose("pilots", request.pilots.as_deref(), &pilots)?
                        .unwrap_or(false),
                    stock_amplitude: choose(
                        "amplitude",
                        request.amplitude.as_deref(),
                        &amplitudes,
                    )?
                    .unwrap_or(false),
                })
            }
            "80211a" => {
                if request.scramble.is_some()
                    || request.pilots.is_some()
                    || request.amplitude.is_some()
                {
                    return Err("802.11a fixes its scrambling, pilots and amplitude.".into());
                }
                let rates = wifi::RATES.map(|rate| (rate.megabits.to_string(), rate));
                Phy::Wifi(choose("802.11a rate", rate, &rates)?.unwrap_or(wifi::RATES[0]))
            }
            other => return Err(format!("Unknown phy '{other:.40}'. Known: gnuradio, 80211a.")),
        };
        Ok(Self { phy, crc: request.crc.unwrap_or(true) })
    }
}

impl Waveform {
    /// `number` becomes the packet number, or picks 802.11a's scrambler state (0: the example's).
    pub fn transmit(&self, payload: &[u8], number: u32) -> Result<Transmission> {
        self.body_bytes(payload.len())?;
        let body = if self.crc { with_crc(payload) } else { payload.to_vec() };
        let ((samples, labels), delivered) = match self.phy {
            Phy::GnuRadio(settings) => {
                (gnuradio::transmit(settings, &body, number), payload.to_vec())
            }
            Phy::Wifi(rate) => (wifi::transmit(rate, &body, number), body),
        };
        Ok(Transmission { samples, labels, delivered })
    }

    /// How many sample periods a frame occupies the air.
    pub fn air_samples(&self, payload_bytes: usize) -> Result<usize> {
        let body = self.body_bytes(payload_bytes)?;
        Ok(match self.phy {
            Phy::GnuRadio(settings) => settings.frame_samples(body),
            Phy::Wifi(rate) => rate.frame_samples(body),
        })
    }

    pub(crate) fn constellation(&self) -> &'static Constellation {
        match self.phy {
            Phy::GnuRadio(settings) => gnuradio::constellation(settings.modulation),
            Phy::Wifi(rate) => wifi::constellation(rate.modulation),
        }
    }

    fn body_bytes(&self, payload_bytes: usize) -> Result<usize> {
        let crc = if self.crc { CRC_BYTES } else { 0 };
        let most = MAX_BODY_BYTES - crc;
        if !(1..=most).contains(&payload_bytes) {
            return Err(format!(
                "A frame carries 1 to {most} bytes of payload, not {payload_bytes}."
            ));
        }
        Ok(payload_bytes + crc)
    }
}
