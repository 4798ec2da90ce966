//! A plot as an SVG file.

mod bars;
mod lines;

use super::one_line;
use super::plot::{Panel, Plot};
use crate::failure::{Failure, Outcome};
use plotters::coord::Shift;
use plotters::prelude::*;
use std::fs::{self, File};
use std::path::Path;

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

const FONT: &str = "sans-serif";
const WIDTH: u32 = 1100;
const PANEL_HEIGHT: u32 = 480;
const NOTE_HEIGHT: u32 = 18;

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

    pub fn write(&self, plot: &Plot) -> Outcome {
        let mut svg = String::new();
        draw(plot, &mut svg).map_err(|cause| self.failure(cause))?;
        fs::write(self.0, svg).map_err(|cause| self.failure(cause))
    }

    fn failure(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::usage(format!("cannot write {}: {cause}", self.0.display()))
    }
}

fn draw(Plot { panels, notes }: &Plot, svg: &mut String) -> Drawn {
    let height = match &panels[..] {
        [Panel::Bars { rows, .. }] => bars::height(rows.len()),
        _ => PANEL_HEIGHT,
    };
    let size = (WIDTH, height + NOTE_HEIGHT * notes.len() as u32 + 8);
    let sheet = SVGBackend::with_string(svg, size).into_drawing_area();
    sheet.fill(&WHITE)?;
    let (above, footer) = sheet.split_vertically(height);
    let mut labels = Vec::new();
    for (area, panel) in above.split_evenly((1, panels.len())).iter().zip(panels) {
        match panel {
            Panel::Lines { title, axes, lines } => {
                lines::draw(area, title, *axes, lines, &mut labels)
            }
            Panel::Bars { title, rows } => bars::draw(area, title, rows),
            Panel::Message(text) => area.draw_text(text, &(FONT, 18).into(), (100, 200)),
        }?;
    }
    for (top, note) in (0..).step_by(NOTE_HEIGHT as usize).zip(notes) {
        footer.draw_text(&text(note, 180), &(FONT, 14).into(), (16, top))?;
    }
    sheet.present()
}

/// A user's text, cut to `most` characters, and without those that XML forbids.
fn text(text: &str, most: usize) -> String {
    let text = one_line(text).replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}");
    match text.chars().count() > most {
        true => text.chars().take(most - 1).chain(['…']).collect(),
        false => text,
    }
}

/// A color of its own for each series of a sheet.
fn color(series: usize) -> RGBAColor {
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
