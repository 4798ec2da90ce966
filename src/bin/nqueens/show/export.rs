//! Handing a view to the exporter of a format.

use super::view::{Format, View};
use super::{csv, markdown, svg, text};
use crate::failure::Outcome;
use std::path::Path;

impl View {
    /// Prints and draws it, and ends with the command's `outcome`. A closed pipe ends other commands
    /// with 0, but here it must neither cost the plot nor hide a failure.
    pub fn show(&self, format: Format, plot: Option<&Path>, outcome: Outcome) -> Outcome {
        let printed = super::print(match format {
            Format::Text => text::export(self),
            Format::Markdown => markdown::export(self),
            Format::Csv => csv::table(&self.csv),
            _ => self.json.clone(),
        });
        plot.map_or(Ok(()), |path| svg::write(path, &self.plot))
            .and(outcome)
            .and(printed)
    }
}
