//! Which instructions the hot loops use.

/// Made only by [`Path::fastest`] and [`Path::PORTABLE`], so a vector path proves its instructions exist.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Path {
    vectors: bool,
}

impl Path {
    pub const PORTABLE: Self = Self { vectors: false };

    pub fn fastest() -> Self {
        #[cfg(target_arch = "x86_64")]
        let vectors = is_x86_feature_detected!("avx2");
        #[cfg(not(target_arch = "x86_64"))]
        let vectors = cfg!(target_feature = "simd128");
        Self { vectors }
    }

    pub(crate) fn has_vectors(self) -> bool {
        self.vectors
    }

    /// Compiles `work`, and all that is inlined into it, for the wider vectors too. No operation is
    /// fused or reordered, so both forms give the same bits.
    #[inline(always)]
    pub(crate) fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.vectors {
            #[target_feature(enable = "avx2")]
            fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: a path has vectors only where AVX2 was detected.
            return unsafe { with_avx2(work) };
        }
        work()
    }

    pub fn name(self) -> &'static str {
        match self.vectors {
            true if cfg!(target_arch = "x86_64") => "avx2",
            true => "simd128",
            false => "portable",
        }
    }
}
