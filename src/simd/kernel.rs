//! The choice of an instruction set at run time. Callers name a [`Kernel`]. The runner turns it into a
//! [`Backend`], which proves that the CPU has it, and the engines enter their inner loops through that.

use super::Vectorized;
use super::portable::Portable;
use crate::error::{Error, Result};

/// The instruction set that a tuned engine runs on. All give the same counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
#[strum(parse_err_ty = Error, parse_err_fn = unknown)]
#[non_exhaustive]
pub enum Kernel {
    /// The fastest kernel that this CPU has.
    #[default]
    Auto,
    /// Plain integer instructions, which run anywhere.
    Scalar,
    /// x86-64 with AVX2, BMI1, BMI2 and POPCNT.
    Avx2,
    /// x86-64 with AVX-512 F, BW, DQ and VL.
    Avx512,
    /// aarch64 with NEON.
    Neon,
}

const BEST_FIRST: [Kernel; 4] = [Kernel::Avx512, Kernel::Avx2, Kernel::Neon, Kernel::Scalar];

impl Kernel {
    /// The kernels that this CPU can run, best first. The last is always [`Kernel::Scalar`].
    pub fn available() -> Vec<Kernel> {
        BEST_FIRST
            .into_iter()
            .filter(|&kernel| Backend::detect(kernel).is_some())
            .collect()
    }
}

fn unknown(name: &str) -> Error {
    Error::invalid(format!(
        "unknown kernel {name:?}: use auto, scalar, avx2, avx512 or neon"
    ))
}

/// A kernel that this CPU is known to have.
#[derive(Clone, Copy)]
pub(crate) enum Backend {
    Scalar,
    /// Plain Rust with as many lanes as AVX-512 has, so that the logic for them is tested on any CPU.
    #[cfg(test)]
    SixteenPlainLanes,
    #[cfg(target_arch = "x86_64")]
    Avx2(super::avx2::Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(super::avx512::Avx512),
    #[cfg(target_arch = "aarch64")]
    Neon(super::neon::Neon),
}

impl Backend {
    /// The back end of `kernel`, or an error if this CPU lacks it.
    pub fn new(kernel: Kernel) -> Result<Self> {
        Self::detect(kernel).ok_or_else(|| {
            let usable: Vec<String> = Kernel::available().iter().map(Kernel::to_string).collect();
            let usable = usable.join(", ");
            Error::invalid(format!(
                "this CPU cannot run the {kernel} kernel: use auto, {usable}"
            ))
        })
    }

    fn detect(kernel: Kernel) -> Option<Self> {
        match kernel {
            Kernel::Auto => BEST_FIRST.into_iter().find_map(Self::detect),
            Kernel::Scalar => Some(Self::Scalar),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx2 => super::avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(target_arch = "x86_64")]
            Kernel::Avx512 => super::avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "aarch64")]
            Kernel::Neon => super::neon::Neon::detect().map(Self::Neon),
            _ => None,
        }
    }

    /// Every back end that this CPU can run.
    #[cfg(test)]
    pub fn all() -> Vec<Self> {
        BEST_FIRST
            .into_iter()
            .filter_map(Self::detect)
            .chain([Self::SixteenPlainLanes])
            .collect()
    }

    /// The name of this back end, which is never [`Kernel::Auto`].
    pub fn kernel(self) -> Kernel {
        match self {
            Self::Scalar => Kernel::Scalar,
            #[cfg(test)]
            Self::SixteenPlainLanes => Kernel::Scalar,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Kernel::Avx2,
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => Kernel::Avx512,
            #[cfg(target_arch = "aarch64")]
            Self::Neon(_) => Kernel::Neon,
        }
    }

    /// A back end with at most eight lanes, for work that would leave half of sixteen idle.
    pub fn narrower(self) -> Self {
        match self {
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(lanes) => Self::Avx2(lanes.narrower()),
            _ => self,
        }
    }

    /// Runs `work`, compiled for this back end's instructions.
    pub fn dispatch<W: Vectorized>(self, work: W) -> W::Output {
        match self {
            Self::Scalar => Portable::<1, 4>.enter(work),
            #[cfg(test)]
            Self::SixteenPlainLanes => Portable::<16, 16>.enter(work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(lanes) => lanes.enter(work),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(lanes) => lanes.enter(work),
            #[cfg(target_arch = "aarch64")]
            Self::Neon(lanes) => lanes.enter(work),
        }
    }
}
