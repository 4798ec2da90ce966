//! The legend of a plot, which also gives each series its color. It stands below the panels, so
//! that it hides no line however many there are.

use super::style::{Area, DrawResult, FONT, color, fit_text};
use crate::show::plot::Panel;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const ROW_HEIGHT: i32 = 22;
const LEFT: i32 = 80;
const SWATCH_WIDTH: i32 = 24;
/// This is a generous mean, since the viewer chooses the font.
const CHARACTER_WIDTH: i32 = 8;
/// This many characters fit in a row.
const ROW_LENGTH: usize = 126;
/// The room for a swatch and the space around it, in characters.
const SWATCH_LENGTH: usize = 6;

pub struct Legend<'a> {
    /// Each label once, in the order in which the panels have them.
    labels: Vec<&'a str>,
}

impl<'a> Legend<'a> {
    pub fn of(panels: &'a [Panel]) -> Self {
        let mut labels = Vec::new();
        for panel in panels {
            let Panel::Lines(chart) = panel else { continue };
            for series in &chart.series {
                if !labels.contains(&series.label.as_str()) {
                    labels.push(series.label.as_str());
                }
            }
        }
        Self { labels }
    }

    pub fn color_of(&self, label: &str) -> RGBAColor {
        let number = self.labels.iter().position(|&known| known == label);
        color(number.expect("the legend has every label of the plot"))
    }

    pub fn height(&self) -> u32 {
        let rows = self.labels.len().div_ceil(self.columns()) as i32;
        (ROW_HEIGHT * rows + ROW_HEIGHT / 2) as u32
    }

    /// The characters that each entry has room for, with its swatch.
    fn entry_length(&self) -> usize {
        let lengths = self.labels.iter().map(|label| label.chars().count());
        let longest = lengths.max().unwrap_or(0);
        ROW_LENGTH.min(SWATCH_LENGTH + longest)
    }

    fn columns(&self) -> usize {
        ROW_LENGTH / self.entry_length()
    }

    pub fn draw(&self, area: &Area) -> DrawResult {
        let columns = self.columns();
        let column_width = CHARACTER_WIDTH * self.entry_length() as i32;
        let text_style = TextStyle::from((FONT, 17)).pos(Pos::new(HPos::Left, VPos::Center));
        for (number, label) in self.labels.iter().enumerate() {
            let left = LEFT + column_width * (number % columns) as i32;
            let middle = ROW_HEIGHT * (number / columns) as i32 + ROW_HEIGHT / 2;
            let swatch = [(left, middle), (left + SWATCH_WIDTH, middle)];
            area.draw(&PathElement::new(swatch, color(number).stroke_width(4)))?;
            let text = fit_text(label, ROW_LENGTH - SWATCH_LENGTH);
            area.draw_text(&text, &text_style, (left + SWATCH_WIDTH + 6, middle))?;
        }
        Ok(())
    }
}
