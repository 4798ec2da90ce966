//! The kinds of report, and how a file says which one it holds. The module `file` writes and checks that.

/// The kinds of report, each with its own layout in a file.
#[derive(Clone, Copy)]
pub enum ReportKind {
    /// The cases that `bench` timed.
    Bench,
    /// The points that `score` gave.
    Points,
    /// The count that `score --size` timed.
    WholeCount,
}

impl ReportKind {
    /// The command that writes this kind. A file's `format` is that name after `nqueens-`.
    pub(super) fn command(self) -> &'static str {
        match self {
            Self::Bench => "bench",
            Self::Points | Self::WholeCount => "score",
        }
    }

    /// The `format_version` that is written. The two kinds of score differ by that alone.
    pub(super) fn format_version(self) -> u64 {
        match self {
            Self::Bench => 3,
            Self::Points => 1,
            Self::WholeCount => 2,
        }
    }
}
