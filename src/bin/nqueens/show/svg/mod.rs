//! A plot as an SVG file.

mod bars;
mod lines;
mod style;

use super::plot::{Panel, Plot};
use crate::failure::{Failure, Outcome};
use plotters::prelude::*;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use style::{Drawn, FONT, text};

const WIDTH: u32 = 1100;
const PANEL_HEIGHT: u32 = 480;
const NOTE_HEIGHT: u32 = 18;

/// The value of `--plot`. It is tried now, without emptying it, so that a bad one costs no time.
pub fn path(name: &str) -> Result<PathBuf, String> {
    // In `--plot *.json`, the first report would be lost.
    if !name.to_lowercase().ends_with(".svg") {
        return Err("a plot's name must end in .svg".into());
    }
    let is_new = !Path::new(name).exists();
    File::options()
        .append(true)
        .create(true)
        .open(name)
        .map_err(|cause| cause.to_string())?;
    if is_new {
        let _ = fs::remove_file(name);
    }
    Ok(name.into())
}

pub fn write(path: &Path, plot: &Plot) -> Outcome {
    let fail = |cause: String| Failure::usage(format!("cannot write {}: {cause}", path.display()));
    let mut svg = String::new();
    draw(plot, &mut svg).map_err(|cause| fail(cause.to_string()))?;
    fs::write(path, svg).map_err(|cause| fail(cause.to_string()))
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
