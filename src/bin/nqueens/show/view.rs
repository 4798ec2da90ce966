//! A report as it is shown. A command says what there is to show, and knows nothing of how a format
//! spells it. To add a format, add it to [`Format`], and its exporter to `export`.

use super::csv;
use super::plot::Plot;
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
    /// For every format that is JSON.
    pub json: String,
    pub csv: Vec<csv::Row>,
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
