//! The font, colors and types that all parts of a plot are drawn with.

use crate::show::one_line;
use plotters::coord::Shift;
use plotters::prelude::*;

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type DrawResult = Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub const FONT: &str = "sans-serif";

/// A user's text, cut to `most` characters, and without those that XML forbids.
/// The backend escapes `<`, `>` and `&` itself.
pub fn fit_text(text: &str, most: usize) -> String {
    let text = one_line(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    if text.chars().count() <= most {
        return text;
    }
    text.chars().take(most - 1).chain(['…']).collect()
}

/// The color of the series that has this number in the legend.
pub fn color(series: usize) -> RGBAColor {
    /// These are Okabe and Ito's colors, which stay apart under color blindness.
    const PALETTE: [RGBColor; 7] = [
        RGBColor(0, 114, 178),
        RGBColor(213, 94, 0),
        RGBColor(0, 158, 115),
        RGBColor(204, 121, 167),
        RGBColor(230, 159, 0),
        RGBColor(86, 180, 233),
        RGBColor(0, 0, 0),
    ];
    /// Hues that are a golden angle apart never repeat. This is that angle as a share of a turn.
    const GOLDEN_ANGLE: f64 = 0.382;
    match PALETTE.get(series) {
        Some(color) => color.to_rgba(),
        None => HSLColor((series as f64 * GOLDEN_ANGLE).fract(), 0.7, 0.3).to_rgba(),
    }
}
