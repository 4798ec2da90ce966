//! The formats in which `bench`, `score`, `compare` and `verify` print a report.
//!
//! To add one, add a variant to [`ReportFormat`]. The compiler then points out the three matches
//! that need it: two here, and one in `export`, which calls the format's writer. Every command that
//! has what the format needs then offers it. Name it in `show/mod.rs` and in
//! `docs/reference/{reports,gate,audit-record}.md`, and add it to `FORMATS` in
//! `tests/cli/solvers.rs`, whose test shows that users' text stays text.
//!
//! The formats of services that keep a history of
//! benchmarks suit `bench` alone, and are in `commands/bench/history.rs`.

use clap::ValueEnum;
use clap::builder::{PossibleValuesParser, TypedValueParser};

/// A value of `--format`. The comment on a variant is its line in `--help`.
#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum ReportFormat {
    /// For a terminal
    Text,
    /// For programs, and to keep
    Json,
    /// A header, then one row for each result
    Csv,
    /// For an issue, a pull request or a README
    Markdown,
}

/// Who reads a format, which decides where a command puts its warnings and failures.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Audience {
    /// A person who also sees standard error, and should be told nothing twice.
    Terminal,
    /// A person who gets the output alone, so it must hold the warnings and failures too.
    Document,
    /// Another program. Whoever runs the command sees only standard error.
    Program,
}

impl ReportFormat {
    pub fn audience(self) -> Audience {
        match self {
            Self::Text => Audience::Terminal,
            Self::Markdown => Audience::Document,
            Self::Json | Self::Csv => Audience::Program,
        }
    }

    /// Whether the format's writer reads a view's `records`, which not every command fills in.
    fn needs_records(self) -> bool {
        match self {
            Self::Csv => true,
            Self::Text | Self::Json | Self::Markdown => false,
        }
    }

    /// The parser of `--format` for a command whose view has no `records`.
    pub fn without_records() -> impl TypedValueParser<Value = Self> {
        let offered = Self::value_variants()
            .iter()
            .filter(|format| !format.needs_records())
            .filter_map(Self::to_possible_value);
        PossibleValuesParser::new(offered).try_map(|name| Self::from_str(&name, true))
    }
}
