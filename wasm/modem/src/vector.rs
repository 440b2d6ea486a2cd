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

    pub fn name(self) -> &'static str {
        match self.vectors {
            true if cfg!(target_arch = "x86_64") => "avx2",
            true => "simd128",
            false => "portable",
        }
    }
}
