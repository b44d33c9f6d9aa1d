//! Choosing among kernels at run time, and asking for memory ahead of its use.
#![allow(unsafe_code)]

use std::sync::OnceLock;

/// An instruction set that this processor is known to have: only detection makes any but the portable one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Kernel(Level);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    Portable,
    /// AVX2 with BMI1, BMI2, FMA, LZCNT and POPCNT.
    #[cfg(target_arch = "x86_64")]
    Avx2,
    /// That, and AVX-512 F, BW, CD, DQ and VL.
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Kernel {
    pub const PORTABLE: Self = Self(Level::Portable);

    /// The best that the processor has, or the one that `FIFTEEN_KERNEL` names if it has that.
    pub fn chosen() -> Self {
        static CHOSEN: OnceLock<Kernel> = OnceLock::new();
        *CHOSEN.get_or_init(|| {
            let (available, wanted) = (Self::available(), std::env::var("FIFTEEN_KERNEL").unwrap_or_default());
            let named = available.iter().find(|kernel| format!("{:?}", kernel.0).eq_ignore_ascii_case(&wanted));
            named.or(available.last()).copied().unwrap_or(Self::PORTABLE)
        })
    }

    /// All that the processor can run, the portable one first and the best last.
    pub fn available() -> Vec<Self> {
        #[cfg(target_arch = "x86_64")]
        {
            use std::arch::is_x86_feature_detected as has;
            if has!("avx2") && has!("bmi1") && has!("bmi2") && has!("fma") && has!("lzcnt") && has!("popcnt") {
                let wide =
                    has!("avx512f") && has!("avx512bw") && has!("avx512cd") && has!("avx512dq") && has!("avx512vl");
                let levels = [Level::Portable, Level::Avx2].into_iter().chain(wide.then_some(Level::Avx512));
                return levels.map(Self).collect();
            }
        }
        vec![Self::PORTABLE]
    }

    /// Whether the processor has AVX2, BMI1, BMI2, FMA, LZCNT and POPCNT, and they may be used.
    #[cfg(target_arch = "x86_64")]
    pub fn has_avx2(self) -> bool {
        self.0 >= Level::Avx2
    }

    /// Whether the processor has AVX-512 F, BW, CD, DQ and VL, and they may be used.
    #[cfg(target_arch = "x86_64")]
    pub fn has_avx512(self) -> bool {
        self.0 >= Level::Avx512
    }

    /// Whether `pext` and `pdep` may be used and are quick. AMD's processors before Zen 3 take them a bit at a time.
    #[cfg(target_arch = "x86_64")]
    pub fn has_fast_pext(self) -> bool {
        static FAST: OnceLock<bool> = OnceLock::new();
        let detect = || {
            #[allow(unused_unsafe, reason = "older compilers call `cpuid` unsafe")]
            // SAFETY: every x86-64 processor has `cpuid` with leaves 0 and 1.
            let (vendor, version) = unsafe { (std::arch::x86_64::__cpuid(0), std::arch::x86_64::__cpuid(1)) };
            let family = (version.eax >> 8 & 0xf) + (version.eax >> 20 & 0xff);
            !matches!(&vendor.ebx.to_le_bytes(), b"Auth" | b"Hygo") || family >= 0x19
        };
        self.has_avx2() && *FAST.get_or_init(detect)
    }

    /// Runs safe code compiled for this instruction set.
    ///
    /// Only what is inlined gains: mark the closure and the hot functions that it calls `#[inline(always)]`.
    #[inline]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt")]
        fn avx2<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[cfg(target_arch = "x86_64")]
        #[target_feature(enable = "avx2,bmi1,bmi2,fma,lzcnt,popcnt,avx512f,avx512bw,avx512cd,avx512dq,avx512vl")]
        fn avx512<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        match self.0 {
            Level::Portable => work(),
            // SAFETY: `available` makes this level only after detecting every feature that `avx2` enables.
            #[cfg(target_arch = "x86_64")]
            Level::Avx2 => unsafe { avx2(work) },
            // SAFETY: `available` makes this level only after detecting every feature that `avx512` enables.
            #[cfg(target_arch = "x86_64")]
            Level::Avx512 => unsafe { avx512(work) },
        }
    }
}

/// Starts fetching an item into the cache. It is only a hint, so an index out of range does no harm.
#[inline(always)]
pub(crate) fn prefetch<T>(items: &[T], index: usize) {
    prefetch_at(items.as_ptr().wrapping_add(index));
}

/// Starts fetching from any address.
#[inline(always)]
pub(crate) fn prefetch_at<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: SSE is part of x86-64, and a prefetch never faults or changes memory, whatever the address.
    unsafe {
        std::arch::x86_64::_mm_prefetch::<{ std::arch::x86_64::_MM_HINT_T0 }>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch never faults or changes memory, whatever the address.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{0}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    let _ = address;
}
