//! Drawing a plot as SVG, with `plotters`. The module `plot_file` calls it, and saves the result.
//!
//! From the top, the picture has the panels, the legend and the notes. Lengths are in pixels.

mod axis;
mod bars;
mod legend;
mod lines;
mod style;

use super::plot::{Panel, Plot};
use legend::Legend;
use plotters::prelude::*;
use std::io;
use style::{Area, DrawResult, FONT, fit_text};

const WIDTH: u32 = 1100;
const PANEL_HEIGHT: u32 = 460;
const NOTE_HEIGHT: u32 = 18;
const BOTTOM_MARGIN: u32 = 8;
/// This many characters of a note fit across the picture.
const NOTE_LENGTH: usize = 180;

pub fn render(plot: &Plot) -> io::Result<String> {
    let mut svg = String::new();
    draw(plot, &mut svg).map_err(io::Error::other)?;
    Ok(svg)
}

fn draw(plot: &Plot, svg: &mut String) -> DrawResult {
    let legend = Legend::of(&plot.panels);
    let panels_height = plot.panels.iter().map(panel_height).max().unwrap_or(0);
    let notes_height = NOTE_HEIGHT * plot.notes.len() as u32;
    let height = panels_height + legend.height() + notes_height + BOTTOM_MARGIN;

    let picture = SVGBackend::with_string(svg, (WIDTH, height)).into_drawing_area();
    picture.fill(&WHITE)?;
    let (panels_area, footer) = picture.split_vertically(panels_height);
    let (legend_area, notes_area) = footer.split_vertically(legend.height());
    let areas = panels_area.split_evenly((1, plot.panels.len()));
    for (area, panel) in areas.iter().zip(&plot.panels) {
        draw_panel(area, panel, &legend)?;
    }
    legend.draw(&legend_area)?;
    draw_notes(&notes_area, &plot.notes)?;
    picture.present()
}

fn panel_height(panel: &Panel) -> u32 {
    match panel {
        Panel::Bars(chart) => bars::height(chart),
        Panel::Lines(_) | Panel::Message(_) => PANEL_HEIGHT,
    }
}

fn draw_panel(area: &Area, panel: &Panel, legend: &Legend) -> DrawResult {
    match panel {
        Panel::Lines(chart) => lines::draw(area, chart, legend),
        Panel::Bars(chart) => bars::draw(area, chart),
        Panel::Message(text) => area.draw_text(text, &(FONT, 18).into(), (100, 200)),
    }
}

fn draw_notes(area: &Area, notes: &[String]) -> DrawResult {
    for (index, note) in notes.iter().enumerate() {
        let top = NOTE_HEIGHT as i32 * index as i32;
        area.draw_text(&fit_text(note, NOTE_LENGTH), &(FONT, 14).into(), (16, top))?;
    }
    Ok(())
}
