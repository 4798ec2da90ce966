//! Showing progress on standard error.

use crate::show;
use crate::show::span::span;
use clap::ValueEnum;
use indicatif::{ProgressBar, ProgressStyle};
use n_queens::Progress;
use std::cell::{Cell, OnceCell, RefCell};
use std::io::{self, IsTerminal};
use std::time::Duration;

/// Nothing is shown before this time, since shorter runs end before anyone could read a bar.
const FIRST_SHOWN: Duration = Duration::from_millis(500);
const BAR_STEPS: u64 = 10_000;

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum When {
    /// A bar, if standard error is a terminal
    Auto,
    /// Plain lines, for logs
    Always,
    /// Nothing
    Never,
}

#[derive(clap::Args)]
#[group(id = "progress_options")]
pub struct Args {
    /// When to show progress
    #[arg(long, value_name = "WHEN", default_value = "auto", ignore_case = true)]
    progress: When,
}

/// The progress of one piece of work. Its bar is wiped when it is dropped.
pub struct Display {
    when: When,
    label: String,
    /// The text that is shown after the times.
    detail: RefCell<String>,
    bar: OnceCell<ProgressBar>,
    /// The elapsed time at which the next plain line is due.
    next_line: Cell<Duration>,
    /// The fraction that the last plain line showed.
    last_line_at: Cell<Option<f64>>,
}

impl Display {
    pub fn new(args: &Args, label: impl Into<String>) -> Self {
        let hidden = args.progress == When::Auto && !io::stderr().is_terminal();
        Self {
            when: if hidden { When::Never } else { args.progress },
            label: label.into(),
            detail: RefCell::default(),
            bar: OnceCell::new(),
            next_line: Cell::new(FIRST_SHOWN),
            last_line_at: Cell::new(None),
        }
    }

    pub fn is_shown(&self) -> bool {
        self.when != When::Never
    }

    /// Writes a note without tearing the bar.
    pub fn note(&self, text: &str) {
        match self.bar.get() {
            Some(bar) => bar.suspend(|| show::note(text)),
            None => show::note(text),
        }
    }

    pub fn set_detail(&self, detail: Option<String>) {
        self.detail
            .replace(detail.map_or(String::new(), |detail| format!(", {detail}")));
    }

    pub fn update(&self, progress: Progress) {
        self.show(progress.fraction, progress.elapsed, progress.remaining);
    }

    pub fn show(&self, fraction: f64, elapsed: Duration, remaining: Option<Duration>) {
        let status = || {
            let eta = remaining.map_or("unknown".into(), |left| span(left.as_secs_f64()));
            // The percentage is rounded down, so that 100% means done.
            let percent = (1000.0 * fraction).floor() / 10.0;
            let elapsed = span(elapsed.as_secs_f64());
            let detail = self.detail.borrow();
            format!("{percent:.1}%, elapsed {elapsed}, ETA {eta}{detail}")
        };
        match self.when {
            When::Auto if elapsed >= FIRST_SHOWN => {
                let bar = self.bar.get_or_init(|| new_bar(&self.label));
                bar.set_position((fraction * BAR_STEPS as f64) as u64);
                bar.set_message(status());
            }
            When::Always => {
                let just_done = fraction >= 1.0 && self.last_line_at.get() != Some(fraction);
                if elapsed >= self.next_line.get() || just_done {
                    show::note(&format!("{}: {}", self.label, status()));
                    // Lines thin out, so that a week's run leaves a log that can be read.
                    let pause =
                        (elapsed / 10).clamp(Duration::from_secs(1), Duration::from_secs(60));
                    self.next_line.set(elapsed + pause);
                    self.last_line_at.set(Some(fraction));
                }
            }
            _ => {}
        }
    }
}

impl Drop for Display {
    fn drop(&mut self) {
        if let Some(bar) = self.bar.get() {
            bar.finish_and_clear();
        }
    }
}

fn new_bar(label: &str) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{prefix} [{wide_bar}] {msg}").expect("a valid template");
    ProgressBar::new(BAR_STEPS)
        .with_style(style.progress_chars("=> "))
        .with_prefix(label.to_owned())
}
