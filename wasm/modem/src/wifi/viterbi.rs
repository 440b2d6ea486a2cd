//! Soft Viterbi decoding of the 64-state code.
//!
//! A state is the last six bits, the newest lowest. Butterfly j leads from states j and j + 32 to
//! 2j and 2j + 1. Each step leaves 64 decisions: bit s is set if state s came from the upper one.

use crate::vector::Path;

/// Steps between two re-centrings of the metrics, few enough that 16 bits cannot overflow.
const RUN: usize = 32;
/// The first metric of each state but state 0, where the encoder starts.
const UNLIKELY: i16 = -8000;

/// For each butterfly, +1 where its lower state and a zero input send a 1, and -1 otherwise.
const fn signs(taps: usize) -> [i16; 32] {
    let (mut signs, mut state) = ([0; 32], 0);
    while state < 32 {
        signs[state] = 2 * ((state & taps).count_ones() % 2) as i16 - 1;
        state += 1;
    }
    signs
}
const SIGNS_A: [i16; 32] = signs(0b1_0110);
const SIGNS_B: [i16; 32] = signs(0b0_0111);

/// Decodes pairs of soft bits that end in the tail. The bits come packed, low bit first.
pub fn decode(soft: &[i16], path: Path) -> Vec<u8> {
    let (pairs, _) = soft.as_chunks::<2>();
    let mut decisions = vec![0u64; pairs.len()];
    let mut metrics = [UNLIKELY; 64];
    metrics[0] = 0;
    for (pairs, decisions) in pairs.chunks(RUN).zip(decisions.chunks_mut(RUN)) {
        advance(path, &mut metrics, pairs, decisions);
        let centre = metrics[0];
        metrics = metrics.map(|metric| metric - centre);
    }

    let mut bytes = vec![0; pairs.len().div_ceil(8)];
    let mut state = 0;
    for (byte, decisions) in bytes.iter_mut().zip(decisions.chunks(8)).rev() {
        for decision in decisions.iter().rev() {
            *byte = *byte << 1 | (state & 1) as u8;
            state = state >> 1 | (decision >> state & 1) << 5;
        }
    }
    bytes
}

fn advance(path: Path, metrics: &mut [i16; 64], pairs: &[[i16; 2]], decisions: &mut [u64]) {
    if path.has_vectors() {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: a path has vectors only where AVX2 was detected.
        return unsafe { advance_avx2(metrics, pairs, decisions) };
        #[cfg(target_feature = "simd128")]
        return advance_simd128(metrics, pairs, decisions);
    }
    for ([a, b], decision) in pairs.iter().zip(decisions) {
        let old = *metrics;
        for j in 0..32 {
            let branch = SIGNS_A[j] * a + SIGNS_B[j] * b;
            for (state, branch) in [(2 * j, branch), (2 * j + 1, -branch)] {
                let (lower, upper) = (old[j] + branch, old[j + 32] - branch);
                metrics[state] = lower.max(upper);
                *decision |= u64::from(upper > lower) << state;
            }
        }
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn advance_avx2(metrics: &mut [i16; 64], pairs: &[[i16; 2]], decisions: &mut [u64]) {
    use std::arch::x86_64::*;
    use std::mem::transmute;

    // SAFETY: arrays of integers and vectors of the same size hold any bit pattern.
    let (mut old, [signs_a, signs_b]) = unsafe {
        (
            transmute::<[i16; 64], [__m256i; 4]>(*metrics),
            transmute::<[[i16; 32]; 2], [[__m256i; 2]; 2]>([SIGNS_A, SIGNS_B]),
        )
    };
    let odd_bytes = _mm256_set1_epi16(-256);
    for (&[a, b], decision) in pairs.iter().zip(decisions) {
        let (a, b) = (_mm256_set1_epi16(a), _mm256_set1_epi16(b));
        let (mut new, mut bits) = (old, 0);
        for half in 0..2 {
            let branch = _mm256_add_epi16(
                _mm256_sign_epi16(a, signs_a[half]),
                _mm256_sign_epi16(b, signs_b[half]),
            );
            let (lower, upper) = (old[half], old[half + 2]);
            let even = (_mm256_add_epi16(lower, branch), _mm256_sub_epi16(upper, branch));
            let odd = (_mm256_sub_epi16(lower, branch), _mm256_add_epi16(upper, branch));
            let from_upper = _mm256_blendv_epi8(
                _mm256_cmpgt_epi16(even.1, even.0),
                _mm256_cmpgt_epi16(odd.1, odd.0),
                odd_bytes,
            );
            bits |= u64::from(_mm256_movemask_epi8(from_upper) as u32) << (32 * half);
            let (even, odd) = (_mm256_max_epi16(even.0, even.1), _mm256_max_epi16(odd.0, odd.1));
            let (low, high) = (_mm256_unpacklo_epi16(even, odd), _mm256_unpackhi_epi16(even, odd));
            new[2 * half] = _mm256_permute2x128_si256::<0x20>(low, high);
            new[2 * half + 1] = _mm256_permute2x128_si256::<0x31>(low, high);
        }
        (old, *decision) = (new, bits);
    }
    // SAFETY: as above.
    *metrics = unsafe { transmute::<[__m256i; 4], [i16; 64]>(old) };
}

#[cfg(target_feature = "simd128")]
fn advance_simd128(metrics: &mut [i16; 64], pairs: &[[i16; 2]], decisions: &mut [u64]) {
    use std::arch::wasm32::*;
    use std::mem::transmute;

    // SAFETY: arrays of integers and vectors of the same size hold any bit pattern.
    let (mut old, [signs_a, signs_b]) = unsafe {
        (
            transmute::<[i16; 64], [v128; 8]>(*metrics),
            transmute::<[[i16; 32]; 2], [[v128; 4]; 2]>([SIGNS_A, SIGNS_B]),
        )
    };
    let odd_bytes = i16x8_splat(-256);
    for (&[a, b], decision) in pairs.iter().zip(decisions) {
        let (a, b) = (i16x8_splat(a), i16x8_splat(b));
        let (mut new, mut bits) = (old, 0);
        for quarter in 0..4 {
            let branch = i16x8_add(i16x8_mul(a, signs_a[quarter]), i16x8_mul(b, signs_b[quarter]));
            let (lower, upper) = (old[quarter], old[quarter + 4]);
            let even = (i16x8_add(lower, branch), i16x8_sub(upper, branch));
            let odd = (i16x8_sub(lower, branch), i16x8_add(upper, branch));
            let from_upper =
                v128_bitselect(i16x8_gt(odd.1, odd.0), i16x8_gt(even.1, even.0), odd_bytes);
            bits |= u64::from(i8x16_bitmask(from_upper)) << (16 * quarter);
            let (even, odd) = (i16x8_max(even.0, even.1), i16x8_max(odd.0, odd.1));
            new[2 * quarter] = i16x8_shuffle::<0, 8, 1, 9, 2, 10, 3, 11>(even, odd);
            new[2 * quarter + 1] = i16x8_shuffle::<4, 12, 5, 13, 6, 14, 7, 15>(even, odd);
        }
        (old, *decision) = (new, bits);
    }
    // SAFETY: as above.
    *metrics = unsafe { transmute::<[v128; 8], [i16; 64]>(old) };
}

#[cfg(test)]
mod tests {
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::super::coding::{SUREST, convolve};
    use super::*;

    proptest! {
        #[test]
        fn four_wrong_bits_are_corrected(bytes in vec(any::<u8>(), 1..60), wrong in vec(any::<usize>(), 4)) {
            let sent = [&bytes[..], &[0]].concat();
            let bits = sent.iter().flat_map(|byte| (0..8).map(move |place| byte >> place & 1));
            let mut soft: Vec<i16> = convolve(bits).iter().map(|&bit| (2 * i16::from(bit) - 1) * SUREST).collect();
            for place in wrong {
                let place = place % soft.len();
                soft[place] = -soft[place];
            }
            prop_assert_eq!(decode(&soft, Path::fastest()), sent);
        }

        #[test]
        fn both_paths_decide_alike(soft in vec(prop_oneof![-SUREST..=SUREST, Just(SUREST), Just(0)], 0..600)) {
            prop_assert_eq!(decode(&soft, Path::fastest()), decode(&soft, Path::PORTABLE));
        }
    }
}
