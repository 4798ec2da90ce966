//! The figures of a benchmark, worked out from its samples. All its outputs are made from these.

use crate::measure::case::Case;
use crate::measure::report::BenchReport;
use crate::measure::stats;
use serde::Serialize;

/// One machine's report, with the figures of its cases.
pub struct Results<'a> {
    pub report: &'a BenchReport,
    /// The figures of each case that has samples.
    pub timed: Vec<Figures<'a>>,
    /// The machine's label, if other machines are shown beside it.
    pub machine_name: Option<String>,
}

impl<'a> Results<'a> {
    pub fn of_each(reports: &'a [BenchReport]) -> Vec<Self> {
        let has_several = reports.len() > 1;
        let results = |report: &'a BenchReport| {
            let cases = report.timed();
            Self {
                report,
                timed: cases
                    .iter()
                    .map(|case| Figures::new(case, &cases))
                    .collect(),
                machine_name: has_several.then(|| report.conditions.label()),
            }
        };
        reports.iter().map(results).collect()
    }

    /// Puts the machine's name before `text`, if there are several machines to tell apart.
    pub fn attribute(&self, text: &str) -> String {
        match &self.machine_name {
            Some(name) => format!("{name}: {text}"),
            None => text.into(),
        }
    }

    /// The warnings of each machine, and those about showing them together.
    pub fn warnings_of_all(all_results: &[Self]) -> Vec<String> {
        let mut warnings: Vec<String> = all_results.iter().flat_map(Self::warnings).collect();
        let is_timed_by_all = |size: &usize| {
            all_results
                .iter()
                .all(|results| results.sizes().any(|other| other == *size))
        };
        let mut sizes = all_results.iter().flat_map(Self::sizes);
        if all_results.len() > 1 && !sizes.any(|size| is_timed_by_all(&size)) {
            warnings
                .push("these reports have no size in common, so their times do not compare".into());
        }
        warnings
    }

    fn sizes(&self) -> impl Iterator<Item = usize> {
        self.report.cases.iter().map(|case| case.n)
    }

    fn warnings(&self) -> Vec<String> {
        let warnings = self.report.warnings();
        warnings
            .iter()
            .map(|warning| self.attribute(warning))
            .collect()
    }

    /// The figures of `case`, unless it has a fault.
    pub fn figures_of(&self, case: &Case) -> Option<&Figures<'a>> {
        self.timed
            .iter()
            .find(|figures| figures.case.name == case.name)
    }

    /// All the cases, with each program's together and in the order of their sizes.
    pub fn cases_by_program(&self) -> Vec<&'a Case> {
        let all = &self.report.cases;
        let mut cases: Vec<&Case> = all.iter().collect();
        cases.sort_by_cached_key(|case| {
            let program_rank = all.iter().position(|other| other.program == case.program);
            (program_rank, case.n)
        });
        cases
    }
}

/// A case that has samples, with their figures. The fields are keys of a saved report.
#[derive(Serialize)]
pub struct Figures<'a> {
    #[serde(flatten)]
    pub case: &'a Case,
    pub median_seconds: f64,
    /// The median absolute deviation of the samples.
    pub spread_seconds: f64,
    pub min_seconds: f64,
    pub max_seconds: f64,
    pub solutions_per_second: Option<f64>,
    pub steps_per_second: Option<f64>,
    /// The time of the same case on one thread over this one's, if the report has it.
    pub speedup: Option<f64>,
    /// The speed-up for each thread, which is known as parallel efficiency.
    pub efficiency: Option<f64>,
    /// The factor by which a program's time grew with each size, since its previous one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub growth: Option<f64>,
    /// A program's time over that of the fastest at its size.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub over_fastest: Option<f64>,
}

impl<'a> Figures<'a> {
    /// The figures of `case`, which is one of the `timed` cases of its report.
    fn new(case: &'a Case, timed: &[&Case]) -> Self {
        let median = case.median();
        let per_second = |amount: u128| (amount as f64 / median).round();
        let speedup = speedup(case, timed);
        let per_thread = |(speedup, threads): (f64, usize)| speedup / threads as f64;
        Self {
            case,
            median_seconds: median,
            spread_seconds: stats::median_deviation(&case.samples),
            min_seconds: case.samples.iter().copied().fold(median, f64::min),
            max_seconds: case.samples.iter().copied().fold(median, f64::max),
            solutions_per_second: case.count.map(per_second),
            steps_per_second: case.steps.map(per_second),
            speedup,
            efficiency: speedup.zip(case.threads).map(per_thread),
            growth: growth(case, timed),
            over_fastest: over_fastest(case, timed),
        }
    }
}

fn speedup(case: &Case, timed: &[&Case]) -> Option<f64> {
    let on_one_thread = timed.iter().find(|other| {
        other.threads == Some(1)
            && other.n == case.n
            && other.engine == case.engine
            && other.kernel == case.kernel
    })?;
    Some(on_one_thread.median() / case.median())
}

/// The geometric mean of the growth for each size, since the program's previous size.
fn growth(case: &Case, timed: &[&Case]) -> Option<f64> {
    let program = case.program.as_ref()?;
    let previous = timed
        .iter()
        .filter(|other| other.program.as_ref() == Some(program) && other.n < case.n)
        .max_by_key(|other| other.n)?;
    let sizes_between = (case.n - previous.n) as f64;
    Some((case.median() / previous.median()).powf(1.0 / sizes_between))
}

fn over_fastest(case: &Case, timed: &[&Case]) -> Option<f64> {
    case.program.as_ref()?;
    let same_size = timed.iter().filter(|other| other.n == case.n);
    let fastest = same_size.map(|other| other.median()).reduce(f64::min)?;
    Some(case.median() / fastest)
}
