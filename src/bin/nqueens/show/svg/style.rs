//! What all panels are drawn with.

use crate::show::one_line;
use plotters::coord::Shift;
use plotters::prelude::*;

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub const FONT: &str = "sans-serif";

/// A user's text, cut to `most` characters, and without those that XML forbids.
pub fn text(text: &str, most: usize) -> String {
    let text = one_line(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    match text.chars().count() > most {
        true => text.chars().take(most - 1).chain(['…']).collect(),
        false => text,
    }
}

/// A color of its own for each series of a sheet.
pub fn color(series: usize) -> RGBAColor {
    /// Okabe and Ito's colors, which stay apart under color blindness.
    const FIRST: [RGBColor; 7] = [
        RGBColor(0, 114, 178),
        RGBColor(213, 94, 0),
        RGBColor(0, 158, 115),
        RGBColor(204, 121, 167),
        RGBColor(230, 159, 0),
        RGBColor(86, 180, 233),
        RGBColor(0, 0, 0),
    ];
    let later = || HSLColor((series as f64 * 0.382).fract(), 0.7, 0.3).to_rgba();
    FIRST.get(series).map_or_else(later, Color::to_rgba)
}
