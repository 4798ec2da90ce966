//! The one report, and its files. Every version of those is turned into it as it is read.

use super::case::{Case, is_time};
use super::fault::without_home;
use super::machine::Machine;
use super::stats;
use crate::failure::{Failure, Outcome};
use n_queens::{MAX_SIZE, MAX_THREADS};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::io::{self, Read};
use std::path::Path;

const MAX_BYTES: u64 = 64 << 20;
/// Another program's share of all the CPUs, or a swing, that earns a warning. An idle desktop
/// stays below it.
const NOTABLE: f64 = 0.1;

/// The `format` of a file, and its newest version.
pub type Kind = (&'static str, u64);
pub const BENCH: Kind = ("nqueens-bench", 3);
pub const SCORE: Kind = ("nqueens-score", 2);

#[derive(Default, Deserialize)]
pub struct Report {
    pub machine: Machine,
    #[serde(skip)]
    pub cases: Vec<Case>,
    /// A signal stopped it, so cases or samples are missing.
    #[serde(default)]
    pub cut_short: bool,
    /// The share of the machine's CPU time that went to other programs.
    pub other_load: Option<f64>,
    /// The rest are a score's. Its cases are one thread and all, or else one whole count.
    pub label: Option<String>,
    pub workload_version: Option<u64>,
    pub fraction_done: Option<f64>,
    /// Between the machine's rates before a whole count and after it.
    #[serde(rename = "swing")]
    pub probed_swing: Option<f64>,
}

/// A report as it is written. The keys of its `body` depend on the format.
#[derive(Serialize)]
pub struct File<'a, B> {
    format: &'static str,
    format_version: u64,
    machine: &'a Machine,
    #[serde(flatten)]
    body: B,
    cut_short: bool,
    other_load: Option<f64>,
    warnings: Vec<String>,
}

impl Report {
    pub fn timed(&self) -> Vec<&Case> {
        self.cases
            .iter()
            .filter(|case| case.fault.is_none())
            .collect()
    }

    /// By how much the machine's slow rate fell short of its fast one, as a share of that.
    pub fn swing(&self) -> Option<f64> {
        let loaded = self
            .cases
            .iter()
            .filter(|case| case.interval_seconds.is_some());
        loaded
            .filter_map(|case| stats::swing(case.rates()))
            .reduce(f64::max)
            .or(self.probed_swing)
    }

    pub fn warnings(&self) -> Vec<String> {
        let percent = |share: Option<f64>| share.filter(|&it| it > NOTABLE).map(|it| 100.0 * it);
        let busy = percent(self.other_load).map(|load| {
            format!("the machine was busy: other programs took {load:.0}% of its CPU time")
        });
        let swung =
            percent(self.swing()).map(|it| format!("the machine's speed swung by {it:.0}%"));
        let cut_short = self.cut_short.then(|| "the run was cut short".into());
        [cut_short, busy, swung].into_iter().flatten().collect()
    }

    pub fn file<B>(&self, (format, format_version): Kind, body: B) -> File<'_, B> {
        let &Self {
            ref machine,
            cut_short,
            other_load,
            ..
        } = self;
        File {
            format,
            format_version,
            machine,
            body,
            cut_short,
            other_load,
            warnings: self.warnings(),
        }
    }

    pub fn read(path: &Path, kind @ (format, newest): Kind) -> Outcome<Self> {
        let refuse = |problem: String| Failure::usage(format!("{} {problem}", path.display()));
        let text =
            text_of(path, MAX_BYTES).map_err(|it| refuse(format!("cannot be read: {it}")))?;
        let foreign = format!(
            "is not a report of `{} --format json`",
            format.replace('-', " ")
        );
        let json: Value = text
            .parse()
            .map_err(|cause| refuse(format!("{foreign}: {cause}")))?;
        match json["format_version"]
            .as_u64()
            .filter(|_| json["format"] == format)
        {
            Some(0) | None => Err(refuse(foreign)),
            Some(newer) if newer > newest => Err(refuse(format!(
                "has format version {newer}, and this release reads up to {newest}: upgrade nqueens"
            ))),
            Some(_) => {
                Self::from_json(&json, kind).map_err(|it| refuse(format!("is damaged: {it}")))
            }
        }
    }

    fn from_json(json: &Value, kind: Kind) -> Result<Self, Box<dyn std::error::Error>> {
        let cases = if kind == BENCH {
            bench_cases(json)?
        } else {
            score_cases(json)?
        };
        let mut names = std::collections::HashSet::new();
        for Case {
            name,
            n,
            threads,
            samples,
            ..
        } in &cases
        {
            if !samples.iter().all(|&seconds| is_time(seconds)) {
                return Err(format!("the samples of {name} are not times").into());
            } else if *n > MAX_SIZE || threads.is_some_and(|it| !(1..=MAX_THREADS).contains(&it)) {
                return Err(format!("the size or the threads of {name} are out of range").into());
            } else if !names.insert(name) {
                return Err(format!("it has {name} twice").into());
            }
        }
        Ok(Self {
            cases,
            ..Self::deserialize(json)?
        })
    }

    /// Fails if a count is wrong.
    pub fn checked(self) -> Outcome<Self> {
        for case in &self.cases {
            case.count
                .map_or(Ok(()), |count| n_queens::check(case.n, count))?;
        }
        Ok(self)
    }
}

/// The start of a file as text. A byte order mark, as PowerShell writes it, gives the encoding.
pub fn text_of(path: &Path, most_bytes: u64) -> io::Result<String> {
    let mut bytes = Vec::new();
    std::fs::File::open(path)?
        .take(most_bytes)
        .read_to_end(&mut bytes)?;
    Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
}

fn bench_cases(json: &Value) -> Result<Vec<Case>, Box<dyn std::error::Error>> {
    let mut cases = Vec::<Case>::deserialize(&json["cases"])?;
    cases.extend(
        Option::<Vec<Case>>::deserialize(&json["faults"])?
            .into_iter()
            .flatten(),
    );
    for Case {
        name,
        program,
        count,
        samples,
        fault,
        ..
    } in &mut cases
    {
        if fault.is_none() && (samples.is_empty() || count.is_none()) {
            return Err(format!("{name} has neither a fault, nor a count with samples").into());
        }
        // Earlier versions have the home folder, and their names must match those of today.
        let message = fault.as_mut().map(|fault| &mut fault.message);
        for text in [Some(name), program.as_mut(), message]
            .into_iter()
            .flatten()
        {
            *text = without_home(text);
        }
    }
    Ok(cases)
}

fn score_cases(json: &Value) -> serde_json::Result<Vec<Case>> {
    let (kernel, threads) = (
        String::deserialize(&json["kernel"])?,
        usize::deserialize(&json["threads"])?,
    );
    if json["format_version"] == 2 {
        let samples = vec![f64::deserialize(&json["seconds"])?];
        return Ok(vec![Case {
            name: "the count".into(),
            samples,
            ..Case::deserialize(json)?
        }]);
    }
    let phase = |(name, threads): (&str, usize)| {
        let samples = &json[format!("{name}_samples")];
        Ok(Case {
            name: name.into(),
            kernel: Some(kernel.clone()),
            threads: Some(threads),
            samples: Vec::<f64>::deserialize(&samples["points"])?
                .iter()
                .map(|it| 1.0 / it)
                .collect(),
            interval_seconds: Some(f64::deserialize(&samples["interval_seconds"])?),
            ..Case::default()
        })
    };
    [("single_thread", 1), ("all_threads", threads)]
        .into_iter()
        .map(phase)
        .collect()
}
