//! What all the plots share: the file, the sheet, the colors and the look of lines.

use crate::common::failure::{Failure, Outcome};
use crate::common::output::one_line;
use plotters::coord::{Shift, ranged1d::Ranged};
use plotters::prelude::*;
use std::fs::{self, File};
use std::path::Path;

pub type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
pub type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

pub const FONT: &str = "sans-serif";
pub const WIDTH: u32 = 1100;

/// Where a plot will go.
pub struct PlotFile<'a>(&'a Path);

impl<'a> PlotFile<'a> {
    /// Tries the path now, without emptying it, so that a bad one costs no time.
    pub fn new(path: &'a Path) -> Outcome<Self> {
        let (file, is_new) = (Self(path), !path.exists());
        File::options()
            .append(true)
            .create(true)
            .open(path)
            .map_err(|cause| file.failure(cause))?;
        if is_new {
            let _ = fs::remove_file(path);
        }
        Ok(file)
    }

    /// Writes what `paint` draws, with `notes` in small print below it.
    pub fn write(&self, height: u32, notes: &[String], paint: impl Fn(&Area) -> Drawn) -> Outcome {
        const NOTE_HEIGHT: u32 = 18;
        let mut svg = String::new();
        let mut draw = || {
            let size = (WIDTH, height + NOTE_HEIGHT * notes.len() as u32 + 8);
            let sheet = SVGBackend::with_string(&mut svg, size).into_drawing_area();
            sheet.fill(&WHITE)?;
            let (charts, footer) = sheet.split_vertically(height);
            paint(&charts)?;
            for (top, note) in (0..).step_by(NOTE_HEIGHT as usize).zip(notes) {
                footer.draw_text(&text(note, 180), &(FONT, 14).into(), (16, top))?;
            }
            sheet.present()
        };
        draw().map_err(|cause| self.failure(cause))?;
        fs::write(self.0, svg).map_err(|cause| self.failure(cause))
    }

    fn failure(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::usage(format!("cannot write {}: {cause}", self.0.display()))
    }
}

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

pub fn frame<'a, 'b>(area: &'a Area<'b>, title: &str) -> ChartBuilder<'a, 'b, SVGBackend<'b>> {
    let mut frame = ChartBuilder::on(area);
    frame.caption(title, (FONT, 22)).margin(16).x_label_area_size(44).y_label_area_size(64);
    frame
}

/// Draws labelled lines and their legend, in the colors from `first_color` on.
pub fn lines<'a, 'b: 'a, X: Ranged<ValueType: Clone + 'static>, Y: Ranged<ValueType = f64>>(
    chart: &mut ChartContext<'a, SVGBackend<'b>, Cartesian2d<X, Y>>,
    lines: impl IntoIterator<Item = (String, Vec<(X::ValueType, f64)>)>,
    first_color: usize,
    legend_at: SeriesLabelPosition,
) -> Drawn {
    for (series, (label, points)) in (first_color..).zip(lines) {
        let style = color(series).filled().stroke_width(2);
        let label = text(&label, 48);
        let dot = if points.len() > 60 { 0 } else { 4 };
        (chart.draw_series(LineSeries::new(points, style).point_size(dot))?.label(label))
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    (chart.configure_series_labels().position(legend_at))
        .label_font((FONT, 15))
        .background_style(WHITE.mix(0.85))
        .draw()
}
