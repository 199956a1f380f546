//! Which instructions the inner loops are compiled for. All give the same boards.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Processor(Instructions);

/// A value exists only where the instructions of its level were detected.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Instructions {
    Plain,
    /// With the instructions that count and shift bits in one step.
    #[cfg(target_arch = "x86_64")]
    Avx2,
    #[cfg(target_arch = "x86_64")]
    Avx512,
}

impl Processor {
    /// Each that this machine can run, with the fastest last.
    pub fn all() -> Vec<Self> {
        #[cfg_attr(not(target_arch = "x86_64"), expect(unused_mut))]
        let mut all = vec![Self(Instructions::Plain)];
        #[cfg(target_arch = "x86_64")]
        {
            use std::is_x86_feature_detected as has;
            if has!("avx2") && has!("bmi2") && has!("popcnt") {
                all.push(Self(Instructions::Avx2));
                all.extend(
                    (has!("avx512f") && has!("avx512bw")).then_some(Self(Instructions::Avx512)),
                );
            }
        }
        all
    }

    pub fn fastest() -> Self {
        Self::all().pop().unwrap_or(Self(Instructions::Plain))
    }

    #[cfg(target_arch = "x86_64")]
    pub fn has_avx2(self) -> bool {
        self.0 != Instructions::Plain
    }

    pub fn has_avx512(self) -> bool {
        #[cfg(target_arch = "x86_64")]
        return self.0 == Instructions::Avx512;
        #[cfg(not(target_arch = "x86_64"))]
        false
    }

    /// Runs `work`, which must be inlined, compiled for AVX2 if this processor has it.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if self.has_avx2() {
            #[inline(never)]
            #[target_feature(enable = "avx2,bmi2,popcnt")]
            fn enabled<T>(work: impl FnOnce() -> T) -> T {
                work()
            }
            // SAFETY: every level above the plain one was given only with these features detected.
            return unsafe { enabled(work) };
        }
        work()
    }
}
