//! Printing counts, shards and estimates as text, CSV or JSON, for `count` and `merge`.
//!
//! To add a format, add it to [`CountFormat`].
//! The compiler then points out each place that must deal with it.

use crate::failure::Outcome;
use crate::show::json::{self, Object};
use crate::show::span::span;
use crate::show::{self, csv};
use clap::ValueEnum;
use n_queens::{Checkpoints, Count, Engine, Estimate, Kernel, Shard, ShardReport};
use serde_json::{Value, json};

#[derive(Clone, Copy, ValueEnum)]
pub enum CountFormat {
    /// The count; with several sizes, n and the count
    Text,
    /// A header, then one row for each board
    Csv,
    /// One object for each board, one per line
    Json,
}

#[derive(clap::Args)]
#[group(id = "format_options")]
#[command(next_help_heading = "Output")]
pub struct Args {
    /// How to print results
    #[arg(long, default_value = "text", ignore_case = true)]
    format: CountFormat,
    /// Also report the time; with it come solutions a second, engine, kernel and threads
    #[arg(long)]
    time: bool,
}

/// Where the time and the settings of a count are printed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum TimeReport {
    Nowhere,
    InFields,
    InNote,
}

/// Prints one result after another in the chosen format.
pub struct Printer<'a> {
    args: &'a Args,
    /// Whether lines of text start with n.
    labelled: bool,
    header_printed: bool,
}

impl<'a> Printer<'a> {
    pub fn new(args: &'a Args, labelled: bool) -> Self {
        Self {
            args,
            labelled,
            header_printed: false,
        }
    }

    pub fn count(&mut self, count: &Count, unique: Option<u128>) -> Outcome {
        let Count {
            size,
            solutions,
            engine,
            kernel,
            threads,
            ..
        } = *count;
        let seconds = count.elapsed.as_secs_f64();
        let rate = (solutions as f64 / seconds.max(1e-9)).round();
        // Counts are strings, since a JSON number loses digits past 2^53.
        let mut fields = vec![("n", size.into()), ("count", solutions.to_string().into())];
        fields.extend(unique.map(|unique| ("unique", unique.to_string().into())));
        // Text keeps standard output for the count alone, so its time goes into a note.
        let time_report = match self.args.format {
            CountFormat::Text if self.args.time => TimeReport::InNote,
            CountFormat::Csv if self.args.time => TimeReport::InFields,
            CountFormat::Text | CountFormat::Csv => TimeReport::Nowhere,
            CountFormat::Json => TimeReport::InFields,
        };
        if time_report == TimeReport::InFields {
            fields.extend(settings(engine, kernel, threads));
            fields.extend([
                ("seconds", seconds.into()),
                ("solutions_per_second", (rate as u64).into()),
                ("steps", count.steps.to_string().into()),
            ]);
        }
        self.print(size, &unique.unwrap_or(solutions).to_string(), fields)
            .map_err(|failure| {
                failure.adding(&format!("the count for n = {size} is {solutions}"))
            })?;
        if time_report == TimeReport::InNote {
            show::note(&format!(
                "n = {size}: {seconds:.6} seconds, {rate} solutions a second, \
                 engine {engine}, kernel {kernel}, threads {threads}"
            ));
        }
        Ok(())
    }

    pub fn shard(&mut self, size: usize, shard: Shard, report: &ShardReport) -> Outcome {
        let path = report.path.display().to_string();
        let shown_path = show::one_line(&path);
        let seconds = report.elapsed.as_secs_f64();
        let fillable = report.fillable_shards;
        let is_empty = shard.number() > fillable;
        let text = match is_empty {
            true => format!(
                "shard {shard} is empty, as the plan can fill only {fillable} of the shards"
            ),
            false => format!("shard {shard} is done after {}", span(seconds)),
        };
        let mut fields = vec![("n", size.into()), ("shard", shard.number().into())];
        fields.extend([
            ("shards", shard.count().into()),
            ("checkpoint", path.into()),
        ]);
        fields.extend(settings(report.engine, report.kernel, report.threads));
        fields.extend([
            ("seconds", seconds.into()),
            ("steps", report.steps.to_string().into()),
        ]);
        fields.extend([
            ("empty", is_empty.into()),
            ("fillable_shards", fillable.into()),
        ]);
        self.print(size, &format!("{text}: {shown_path}"), fields)
    }

    /// Prints the shards that `merge` lacks, in JSON only. With no checkpoint they are unknown.
    pub fn missing(&self, saved: Option<&Checkpoints>) -> Outcome {
        match self.args.format {
            CountFormat::Text | CountFormat::Csv => return Ok(()),
            CountFormat::Json => {}
        }
        let missing = saved.map(Checkpoints::missing_shards);
        let count = missing.iter().flatten().next().map(|shard| shard.count());
        let numbers = missing.map(|all| all.into_iter().map(Shard::number).collect::<Vec<_>>());
        show::print(json::line(&Object(vec![
            ("n", json!(saved.map(|saved| saved.board().size()))),
            ("shards", json!(count)),
            ("missing_shards", json!(numbers)),
        ])))
    }

    /// Prints an estimate. `shard` is the one that it is for, if it is for just one.
    pub fn estimate(&mut self, size: usize, shard: Option<Shard>, estimate: &Estimate) -> Outcome {
        let mut fields = vec![
            ("n", size.into()),
            ("estimated_seconds", estimate.seconds.into()),
            ("low_seconds", (*estimate.range.start()).into()),
            ("high_seconds", (*estimate.range.end()).into()),
        ];
        fields.extend(settings(estimate.engine, estimate.kernel, estimate.threads));
        fields.extend([
            ("core_seconds", estimate.core_seconds.into()),
            ("memory_bytes", estimate.memory_bytes.into()),
            ("parts", estimate.fillable_shards.into()),
        ]);
        self.print(size, &estimate_text(shard, estimate), fields)
    }

    fn print(&mut self, size: usize, text: &str, fields: Vec<(&str, Value)>) -> Outcome {
        match self.args.format {
            CountFormat::Text if self.labelled => show::print(format!("{size}\t{text}\n")),
            CountFormat::Text => show::print(format!("{text}\n")),
            CountFormat::Json => show::print(json::line(&Object(fields))),
            CountFormat::Csv => {
                if !std::mem::replace(&mut self.header_printed, true) {
                    show::print(csv::line(fields.iter().map(|(name, _)| name)))?;
                }
                show::print(csv::line(fields.iter().map(|(_, value)| csv::plain(value))))
            }
        }
    }
}

/// An estimate as one line, so that several sizes make a list.
fn estimate_text(shard: Option<Shard>, estimate: &Estimate) -> String {
    let Estimate {
        engine,
        kernel,
        threads,
        fillable_shards,
        ..
    } = *estimate;
    let likely = span(estimate.seconds);
    let least = span(*estimate.range.start());
    let most = span(*estimate.range.end());
    let which = shard.map_or(String::new(), |shard| format!(" for shard {shard}"));
    let cpu_time = core_time(estimate.core_seconds);
    let mebibytes = estimate.memory_bytes.div_ceil(1 << 20);
    let shards = if fillable_shards == 1 {
        "shard"
    } else {
        "shards"
    };
    format!(
        "about {likely} ({least} to {most}){which}, engine {engine}, kernel {kernel}, threads {threads}; \
         {cpu_time}, {mebibytes} MiB of memory, up to {fillable_shards} {shards}"
    )
}

/// CPU time in core-hours, which is what clusters charge by, unless it is too short for those.
fn core_time(seconds: f64) -> String {
    let hours = seconds / 3600.0;
    match hours {
        ..0.1 => format!("{} of CPU time", span(seconds)),
        ..10.0 => format!("{hours:.1} core-hours"),
        _ => format!("{hours:.0} core-hours"),
    }
}

fn settings(engine: Engine, kernel: Kernel, threads: usize) -> [(&'static str, Value); 3] {
    [
        ("engine", engine.to_string().into()),
        ("kernel", kernel.to_string().into()),
        ("threads", threads.into()),
    ]
}
