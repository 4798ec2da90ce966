//! A report as it is shown. A command says what there is to show, and knows nothing of how a format
//! spells it. To add a format, add it to [`Format`], with an exporter beside this file.

use super::plot::Plot;
use super::svg::PlotFile;
use super::{bencher, csv, github, markdown, text};
use crate::failure::Outcome;
use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    /// For a terminal
    Text,
    /// For programs, and to keep
    Json,
    /// A header, then one row for each result
    Csv,
    /// For an issue, a pull request or a README
    Markdown,
    /// For github-action-benchmark, as its tool customSmallerIsBetter
    Github,
    /// The same with steps, which have no noise, in place of times
    GithubSteps,
    /// Bencher Metric Format version 0, for its json adapter
    Bencher,
    /// Bencher Metric Format version 1
    BencherV1,
}

/// The values of a `--format` that offers only some.
pub fn formats(offered: &[Format]) -> impl TypedValueParser<Value = Format> + use<> {
    PossibleValuesParser::new(offered.iter().filter_map(Format::to_possible_value))
        .try_map(|name| Format::from_str(&name, true))
}

/// A command fills in what its formats need.
#[derive(Default)]
pub struct View {
    /// A word, and the rest of its sentence. It ends a text and opens Markdown, where each is read first.
    pub verdict: Option<(&'static str, String)>,
    /// For text and Markdown.
    pub page: Vec<Block>,
    pub json: String,
    pub csv: Vec<csv::Row>,
    /// For the services that keep a history of benchmarks.
    pub timings: Vec<Timing>,
    pub plot: Plot,
}

pub enum Block {
    /// With its level, from 1.
    Heading(usize, String),
    Line(String),
    List(Vec<String>),
    Table(Table),
}

/// A header, then rows. The first column is set left, and the others right.
pub struct Table(pub Vec<Vec<String>>);

impl Table {
    pub fn new(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        let header = header.iter().map(|&name| name.into()).collect();
        Self(std::iter::once(header).chain(rows).collect())
    }
}

/// The times of one case, in seconds.
pub struct Timing {
    pub name: String,
    pub median: f64,
    pub spread: f64,
    pub range: [f64; 2],
    pub steps: Option<u128>,
    pub remark: String,
}

impl View {
    /// Prints and draws it, and ends with the command's `outcome`. A closed pipe ends other commands
    /// with 0, but here it must neither cost the plot nor hide a failure.
    pub fn show(&self, format: Format, file: Option<PlotFile>, outcome: Outcome) -> Outcome {
        let printed = super::print(match format {
            Format::Text => text::export(self),
            Format::Markdown => markdown::export(self),
            Format::Json => self.json.clone(),
            Format::Csv => csv::table(&self.csv),
            Format::Github => github::times(&self.timings),
            Format::GithubSteps => github::steps(&self.timings),
            Format::Bencher => bencher::version_0(&self.timings),
            Format::BencherV1 => bencher::version_1(&self.timings),
        });
        file.map_or(Ok(()), |file| file.write(&self.plot)).and(outcome).and(printed)
    }
}
