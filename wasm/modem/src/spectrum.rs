//! The receiver's 64-point transform, as eight transforms of eight at a time.
//!
//! rustfft's vector code rounds differently on each processor, and its scalar code took a quarter
//! of the receiver's time. Here each loop becomes vectors, and all paths give the same bits.

use std::f32::consts::FRAC_1_SQRT_2;
use std::f64::consts::TAU;
use std::sync::LazyLock;

use crate::fft::SIZE;
use crate::math::{Complex, from_fn, phasor};

const SIDE: usize = 8;

/// Samples or bins, with the parts apart.
#[derive(Clone, Copy)]
#[repr(align(32))]
pub struct Planes {
    pub re: [f32; SIZE],
    pub im: [f32; SIZE],
}

static TWIDDLES: LazyLock<Planes> = LazyLock::new(|| {
    Planes::from_fn(|n| phasor(-TAU * ((n / SIDE) * (n % SIDE)) as f64 / SIZE as f64))
});

impl Planes {
    const EMPTY: Self = Self { re: [0.0; SIZE], im: [0.0; SIZE] };

    #[inline(always)]
    pub fn from_fn(value: impl Fn(usize) -> Complex) -> Self {
        let mut planes = Self::EMPTY;
        for n in 0..SIZE {
            planes.set(n, value(n));
        }
        planes
    }

    #[inline(always)]
    pub fn at(&self, n: usize) -> Complex {
        Complex::new(self.re[n], self.im[n])
    }

    #[inline(always)]
    fn set(&mut self, n: usize, value: Complex) {
        (self.re[n], self.im[n]) = (value.re, value.im);
    }

    /// The forward transform, unscaled.
    #[inline(always)]
    pub fn spectrum(&self) -> Self {
        let (columns, twiddles) = (self.columns_transformed(), &*TWIDDLES);
        let turned = Self::from_fn(|n| columns.at(n) * twiddles.at(n));
        Self { re: transposed(&turned.re), im: transposed(&turned.im) }.columns_transformed()
    }

    #[inline(always)]
    fn columns_transformed(&self) -> Self {
        let mut result = Self::EMPTY;
        for column in 0..SIDE {
            let bins = transform_eight(from_fn(|row| self.at(SIDE * row + column)));
            for (row, bin) in bins.into_iter().enumerate() {
                result.set(SIDE * row + column, bin);
            }
        }
        result
    }
}

#[inline(always)]
fn transposed(square: &[f32; SIZE]) -> [f32; SIZE] {
    from_fn(|n| square[n % SIDE * SIDE + n / SIDE])
}

#[inline(always)]
fn quarter_back(value: Complex) -> Complex {
    Complex::new(value.im, -value.re)
}

#[inline(always)]
fn transform_four([a, b, c, d]: [Complex; 4]) -> [Complex; 4] {
    let (even, odd) = ((a + c, a - c), (b + d, quarter_back(b - d)));
    [even.0 + odd.0, even.1 + odd.1, even.0 - odd.0, even.1 - odd.1]
}

#[inline(always)]
fn transform_eight(x: [Complex; SIDE]) -> [Complex; SIDE] {
    let eighth_back = |value: Complex| (value + quarter_back(value)) * FRAC_1_SQRT_2;
    let even = transform_four([x[0], x[2], x[4], x[6]]);
    let [a, b, c, d] = transform_four([x[1], x[3], x[5], x[7]]);
    let odd = [a, eighth_back(b), quarter_back(c), quarter_back(eighth_back(d))];
    from_fn(|k| if k < 4 { even[k] + odd[k] } else { even[k - 4] - odd[k - 4] })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_impulse_transforms_as_in_rustfft() {
        for place in 0..SIZE {
            let impulse = |n| Complex::new(0.6, -0.8) * f32::from(n == place);
            let ours = Planes::from_fn(impulse).spectrum();
            for (bin, expected) in crate::fft::forward(from_fn(impulse)).into_iter().enumerate() {
                assert!((ours.at(bin) - expected).norm() < 1e-6, "{place}, bin {bin}");
            }
        }
    }
}
