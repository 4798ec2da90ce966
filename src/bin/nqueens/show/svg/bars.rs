//! A panel of bars. They carry their numbers, so there is no axis.

use super::style::{Area, Drawn, FONT, color, text};
use crate::show::plot::Bar;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

const TOP: i32 = 56;
const BAR: i32 = 20;
const ROW: i32 = 2 * BAR + 14;
const LEFT: i32 = 360;
const LONGEST: f64 = 560.0;
/// Those of a score's lines: all threads, and then one.
const COLORS: [usize; 2] = [1, 0];

pub fn height(rows: usize) -> u32 {
    (TOP + ROW * rows as i32) as u32
}

pub fn draw(area: &Area, title: &str, rows: &[(String, Vec<Bar>)]) -> Drawn {
    let most = rows
        .iter()
        .flat_map(|(_, bars)| bars)
        .map(|bar| bar.length)
        .fold(0.0, f64::max);
    let style = |side| TextStyle::from((FONT, 16)).pos(Pos::new(side, VPos::Center));
    area.draw_text(title, &(FONT, 22).into(), (LEFT, 16))?;
    for (top, (label, bars)) in (TOP..).step_by(ROW as usize).zip(rows) {
        let middle = top + BAR * bars.len() as i32 / 2;
        area.draw_text(&text(label, 42), &style(HPos::Right), (LEFT - 10, middle))?;
        for ((top, bar), number) in (top..).step_by(BAR as usize).zip(bars).zip(COLORS) {
            let right = LEFT + (LONGEST * bar.length / most) as i32;
            let corners = [(LEFT, top), (right, top + BAR - 2)];
            area.draw(&Rectangle::new(corners, color(number).filled()))?;
            area.draw_text(&bar.text, &style(HPos::Left), (right + 6, top + BAR / 2))?;
        }
    }
    Ok(())
}
