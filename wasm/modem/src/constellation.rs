//! Square constellations. A point's label holds its bits, the first sent lowest.

use serde::Serialize;

use crate::carriers::{DATA, Row};
use crate::math::{Complex, PUSHES_OUT_THE_FRACTION, from_fn, round};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Modulation {
    #[serde(rename = "bpsk")]
    Bpsk,
    #[serde(rename = "qpsk")]
    Qpsk,
    #[serde(rename = "16qam")]
    Qam16,
    #[serde(rename = "64qam")]
    Qam64,
}

impl Modulation {
    pub const ALL: [Self; 4] = [Self::Bpsk, Self::Qpsk, Self::Qam16, Self::Qam64];

    pub fn name(self) -> &'static str {
        ["bpsk", "qpsk", "16qam", "64qam"][self as usize]
    }

    pub fn bits(self) -> usize {
        [1, 2, 4, 6][self as usize]
    }

    /// The highest level on the I and the Q axis; levels lie two apart.
    pub fn top_levels(self) -> (f32, f32) {
        [(1.0, 0.0), (1.0, 1.0), (3.0, 3.0), (7.0, 7.0)][self as usize]
    }
}

#[derive(Clone)]
pub struct Constellation {
    pub modulation: Modulation,
    /// The size of level 1, which gives the points a mean power of 1.
    pub unit: f32,
    pub points: Vec<Complex>,
    labels_by_place: [u8; 64],
}

impl Constellation {
    pub fn new(modulation: Modulation, levels_of_label: impl Fn(usize) -> (i8, i8)) -> Self {
        let unit = [1.0f32, 2.0, 10.0, 42.0][modulation as usize].sqrt().recip();
        let (mut points, mut labels_by_place) = (Vec::new(), [0; 64]);
        for label in 0..1 << modulation.bits() {
            let (i, q) = levels_of_label(label);
            let levels = Complex::new(i.into(), q.into());
            points.push(levels * unit);
            labels_by_place[place(levels.re, levels.im)] = label as u8;
        }
        Self { modulation, unit, points, labels_by_place }
    }

    /// The nearest point to each value.
    #[inline(always)]
    pub fn decide(&self, values: &Row) -> Row {
        let (top_i, top_q) = self.modulation.top_levels();
        let half_levels = 0.5 / self.unit;
        let nearest = |value: f32, top: f32| {
            let index = round(value * half_levels + 0.5 * top);
            let index = if index > 0.0 { index } else { 0.0 };
            (2.0 * if index < top { index } else { top } - top) * self.unit
        };
        Row::from_fn(|i| Complex::new(nearest(values.re[i], top_i), nearest(values.im[i], top_q)))
    }

    #[inline(always)]
    pub fn labels(&self, decided: &Row) -> [u8; DATA] {
        let levels = self.unit.recip();
        let places: [usize; DATA] =
            from_fn(|i| place(decided.re[i] * levels, decided.im[i] * levels));
        from_fn(|i| self.labels_by_place[places[i]])
    }
}

/// A point's cell in an 8 by 8 grid.
#[inline(always)]
fn place(level_i: f32, level_q: f32) -> usize {
    // BPSK has Q level 0, which the quarter keeps off a tie.
    let cell = |level: f32| (level * 0.5 + 3.25 + PUSHES_OUT_THE_FRACTION).to_bits() as usize & 7;
    cell(level_i) * 8 + cell(level_q)
}
