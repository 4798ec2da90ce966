//! Running a counter with its progress shown, and with signals turned into a clean stop.

use crate::failure::Outcome;
use crate::running::advice::Advice;
use crate::running::progress;
use crate::signals;
use n_queens::Counter;

/// How one piece of work is shown while it runs.
pub struct Watch<'a> {
    pub args: &'a progress::Args,
    pub label: String,
    pub advice: Advice,
}

impl<'a> Watch<'a> {
    pub fn new(args: &'a progress::Args, label: impl Into<String>) -> Self {
        Self {
            args,
            label: label.into(),
            advice: Advice::new(None),
        }
    }

    /// Does `work` with the counter, which reports its progress here and stops on a signal.
    pub fn run<T>(
        mut self,
        counter: Counter<'static>,
        work: impl FnOnce(&Counter) -> Result<T, n_queens::Error>,
    ) -> Outcome<T> {
        let display = progress::Display::new(self.args, self.label);
        let report = move |progress| {
            for note in self.advice.notes(progress, display.is_shown()) {
                display.note(&note);
            }
            display.update(progress);
        };
        Ok(signals::deferred(|caught| {
            work(&counter.cancel_on(caught).on_progress(report))
        })?)
    }
}
