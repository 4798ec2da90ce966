//! Handing a view to the writer of a format. Every command that has a report ends here.

use super::format::ReportFormat;
use super::plot_file::PlotFile;
use super::view::View;
use super::{csv, markdown, text};
use crate::failure::Outcome;

impl View {
    /// The whole output in `format`.
    pub fn render(&self, format: ReportFormat) -> String {
        match format {
            ReportFormat::Text => text::render(self),
            ReportFormat::Json => self.json.clone(),
            ReportFormat::Csv => csv::table(&self.records),
            ReportFormat::Markdown => markdown::render(self),
        }
    }

    /// Prints the view, draws its plot if one is wanted, and ends with the command's `outcome`.
    pub fn show(&self, format: ReportFormat, plot: Option<&PlotFile>, outcome: Outcome) -> Outcome {
        self.show_as(&self.render(format), plot, outcome)
    }

    /// Does what [`View::show`] does, for an `output` that is rendered already.
    pub fn show_as(&self, output: &str, plot: Option<&PlotFile>, outcome: Outcome) -> Outcome {
        // A closed pipe ends other commands with exit 0. Here it must neither cost the plot nor
        // hide a failure, so the result of printing counts last.
        let printed = super::print(output);
        if let Some(file) = plot {
            file.write(&self.plot)?;
        }
        outcome?;
        printed
    }
}
