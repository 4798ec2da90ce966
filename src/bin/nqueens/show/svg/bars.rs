//! A panel of bars, for a league of scores. The bars carry their numbers, so there is no axis.

use super::style::{Area, DrawResult, FONT, color, fit_text};
use crate::show::plot::BarChart;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const TITLE_HEIGHT: i32 = 56;
const BAR_HEIGHT: i32 = 20;
const GROUP_HEIGHT: i32 = 2 * BAR_HEIGHT + 14;
/// The bars start here, and the labels stand to the left.
const LEFT: i32 = 360;
const LONGEST_BAR: f64 = 560.0;
/// This many characters of a label fit.
const LABEL_LENGTH: usize = 42;
/// The bars for all threads and for one have the colors of their lines in a score's own plot.
const COLORS: [usize; 2] = [1, 0];

pub fn height(chart: &BarChart) -> u32 {
    (TITLE_HEIGHT + GROUP_HEIGHT * chart.groups.len() as i32) as u32
}

pub fn draw(area: &Area, chart: &BarChart) -> DrawResult {
    let all_bars = chart.groups.iter().flat_map(|group| &group.bars);
    let longest = all_bars.map(|bar| bar.length).fold(0.0, f64::max);
    let anchored = |side| TextStyle::from((FONT, 16)).pos(Pos::new(side, VPos::Center));
    area.draw_text(chart.title, &(FONT, 22).into(), (LEFT, 16))?;
    for (index, group) in chart.groups.iter().enumerate() {
        let mut top = TITLE_HEIGHT + GROUP_HEIGHT * index as i32;
        let middle = top + BAR_HEIGHT * group.bars.len() as i32 / 2;
        let label = fit_text(&group.label, LABEL_LENGTH);
        area.draw_text(&label, &anchored(HPos::Right), (LEFT - 10, middle))?;
        for (bar, color_number) in group.bars.iter().zip(COLORS) {
            let right = LEFT + (LONGEST_BAR * bar.length / longest) as i32;
            let corners = [(LEFT, top), (right, top + BAR_HEIGHT - 2)];
            area.draw(&Rectangle::new(corners, color(color_number).filled()))?;
            area.draw_text(
                &bar.text,
                &anchored(HPos::Left),
                (right + 6, top + BAR_HEIGHT / 2),
            )?;
            top += BAR_HEIGHT;
        }
    }
    Ok(())
}
