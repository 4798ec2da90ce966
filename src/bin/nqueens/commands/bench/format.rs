//! The values of `bench --format`: every format of a report, and those that only `bench` has.

use super::history::HistoryFormat;
use crate::show::format::{Audience, ReportFormat};
use clap::ValueEnum;
use clap::builder::PossibleValue;
use std::sync::LazyLock;

#[derive(Clone, Copy)]
pub enum BenchFormat {
    Report(ReportFormat),
    History(HistoryFormat),
}

impl BenchFormat {
    pub fn audience(self) -> Audience {
        match self {
            Self::Report(format) => format.audience(),
            Self::History(_) => Audience::Program,
        }
    }
}

impl ValueEnum for BenchFormat {
    fn value_variants<'a>() -> &'a [Self] {
        static ALL: LazyLock<Vec<BenchFormat>> = LazyLock::new(|| {
            let of_reports = ReportFormat::value_variants().iter().copied();
            let of_history = HistoryFormat::value_variants().iter().copied();
            let mut all = Vec::from_iter(of_reports.map(BenchFormat::Report));
            all.extend(of_history.map(BenchFormat::History));
            all
        });
        &ALL
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        match self {
            Self::Report(format) => format.to_possible_value(),
            Self::History(format) => format.to_possible_value(),
        }
    }
}
