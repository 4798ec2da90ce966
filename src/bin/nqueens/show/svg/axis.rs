//! The axes of a line chart: their ranges, their scales, and where their ticks go.
//!
//! `plotters` has a type for each scale, and chooses ticks such as 2.5 threads. One type with
//! ticks of our own lets `lines` draw every chart in the same way.

use crate::show::span::span;
use plotters::coord::ranged1d::{DefaultFormatting, KeyPointHint, Ranged};
use plotters::coord::types::RangedCoordf64;
use std::ops::Range;

/// Up to this many threads, their axes are linear. Beyond, the points of a sweep would crowd into
/// one corner, so each doubling gets the same length.
const MOST_LINEAR_THREADS: f64 = 16.0;
/// An axis has room for about this many labels.
const MOST_TICKS: usize = 12;

#[derive(Clone, Copy)]
enum Scale {
    Linear,
    Logarithmic,
}

/// The least and the greatest of the values that an axis must show.
#[derive(Clone, Copy)]
pub struct Extent {
    pub least: f64,
    pub greatest: f64,
}

impl Extent {
    pub fn of(values: impl Iterator<Item = f64> + Clone) -> Self {
        Self {
            least: values.clone().fold(f64::MAX, f64::min),
            greatest: values.fold(0.0, f64::max),
        }
    }
}

#[derive(Clone)]
pub struct ChartAxis {
    pub title: &'static str,
    /// The function that spells the label of a tick.
    pub spell: fn(f64) -> String,
    scale: Scale,
    range: Range<f64>,
    ticks: Vec<f64>,
}

impl ChartAxis {
    pub fn sizes(sizes: Extent) -> Self {
        Self::whole_numbers("n", sizes)
    }

    pub fn threads(most_threads: f64) -> Self {
        if most_threads <= MOST_LINEAR_THREADS {
            let extent = Extent {
                least: 1.0,
                greatest: most_threads,
            };
            return Self::whole_numbers("threads", extent);
        }
        let mut axis = Self::doublings("threads (log scale)", 1.0..most_threads);
        // The whole machine gets a tick, in place of a power of two that would be too close.
        axis.ticks.retain(|&tick| 1.4 * tick < most_threads);
        axis.ticks.push(most_threads);
        axis
    }

    /// This axis has the scale of [`ChartAxis::threads`], so that the ideal line is straight.
    pub fn speedups(speedups: Extent, most_threads: f64) -> Self {
        let top = speedups.greatest.max(most_threads);
        let axis = if most_threads <= MOST_LINEAR_THREADS {
            Self::from_zero("speed-up", 1.05 * top)
        } else {
            Self::doublings("speed-up (log scale)", speedups.least.min(1.0)..top)
        };
        Self {
            spell: spell_factor,
            ..axis
        }
    }

    pub fn times(seconds: Extent) -> Self {
        Self::decades("time (log scale)", seconds, spell_time)
    }

    pub fn factors(factors: Extent) -> Self {
        Self::decades("factor (log scale)", factors, spell_factor)
    }

    pub fn from_zero(title: &'static str, end: f64) -> Self {
        let range = 0.0..end;
        Self {
            title,
            spell: spell_number,
            scale: Scale::Linear,
            ticks: RangedCoordf64::from(range.clone()).key_points(MOST_TICKS),
            range,
        }
    }

    fn whole_numbers(title: &'static str, extent: Extent) -> Self {
        let numbers = extent.least as u32..=extent.greatest as u32;
        Self {
            title,
            spell: spell_number,
            scale: Scale::Linear,
            range: extent.least - 0.25..extent.greatest + 0.25,
            ticks: numbers.map(f64::from).collect(),
        }
    }

    /// A logarithmic axis with a tick at each power of two.
    fn doublings(title: &'static str, values: Range<f64>) -> Self {
        let range = values.start / 1.15..values.end * 1.15;
        let exponents = range.start.log2().ceil() as i32..=range.end.log2().floor() as i32;
        Self {
            title,
            spell: spell_number,
            scale: Scale::Logarithmic,
            range,
            ticks: exponents.map(|exponent| 2.0_f64.powi(exponent)).collect(),
        }
    }

    /// A logarithmic axis with a tick at each power of ten, and at 2 and 5 times those if they fit.
    fn decades(title: &'static str, extent: Extent, spell: fn(f64) -> String) -> Self {
        // The margins give even a single value a tick on either side.
        let range = extent.least / 2.5..extent.greatest * 2.5;
        let ticks_at = |multiples: &[f64]| {
            let mut ticks = Vec::new();
            for exponent in range.start.log10().floor() as i32..=range.end.log10() as i32 {
                let power = 10.0_f64.powi(exponent);
                ticks.extend(multiples.iter().map(|multiple| multiple * power));
            }
            ticks.retain(|tick| range.contains(tick));
            ticks
        };
        let mut ticks = ticks_at(&[1.0, 2.0, 5.0]);
        if ticks.len() > MOST_TICKS {
            ticks = ticks_at(&[1.0]);
        }
        Self {
            title,
            spell,
            scale: Scale::Logarithmic,
            range,
            ticks,
        }
    }
}

impl Ranged for ChartAxis {
    type FormatOption = DefaultFormatting;
    type ValueType = f64;

    fn map(&self, value: &f64, (first_pixel, last_pixel): (i32, i32)) -> i32 {
        let scaled = |value: f64| match self.scale {
            Scale::Linear => value,
            Scale::Logarithmic => value.ln(),
        };
        let start = scaled(self.range.start);
        let share = (scaled(*value) - start) / (scaled(self.range.end) - start);
        first_pixel + (share * f64::from(last_pixel - first_pixel)).round() as i32
    }

    fn key_points<Hint: KeyPointHint>(&self, _hint: Hint) -> Vec<f64> {
        self.ticks.clone()
    }

    fn range(&self) -> Range<f64> {
        self.range.clone()
    }
}

/// An `f32` prints without the rounding errors that a tick has gathered as an `f64`.
fn spell_number(number: f64) -> String {
    (number as f32).to_string()
}

fn spell_factor(factor: f64) -> String {
    format!("{}×", spell_number(factor))
}

/// A tick is a round number, so it needs none of the decimals that `span` gives.
fn spell_time(seconds: f64) -> String {
    match seconds {
        ..0.000_9 => span(seconds),
        ..0.9 => format!("{} ms", spell_number(1e3 * seconds)),
        _ => format!("{} s", spell_number(seconds)),
    }
}

#[test]
fn the_axis_of_threads_ends_with_a_tick_for_the_whole_machine() {
    assert_eq!(ChartAxis::threads(3.0).ticks, [1.0, 2.0, 3.0]);
    assert_eq!(
        ChartAxis::threads(24.0).ticks,
        [1.0, 2.0, 4.0, 8.0, 16.0, 24.0]
    );
    assert_eq!(ChartAxis::threads(20.0).ticks, [1.0, 2.0, 4.0, 8.0, 20.0]);
}
