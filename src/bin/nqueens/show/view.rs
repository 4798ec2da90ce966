//! A report as it is shown, in no format yet.
//!
//! A command fills in a [`View`] with what there is to show. The module `export` then hands it to
//! the writer of the format that the user chose. All text here is raw: each writer passes it
//! through [`one_line`](super::one_line), for its control characters, and then escapes it.

use super::csv;
use super::plot::Plot;

/// Everything that a command has to show. Each format reads only some of the fields.
#[derive(Default)]
pub struct View {
    /// The verdict goes where it is read first: at the end on a terminal, and atop a document.
    /// An audit has none here, since its verdict is the first heading of its record.
    pub verdict: Option<Conclusion>,
    /// The body of the report, for the formats that people read.
    pub page: Vec<PageBlock>,
    /// The whole output of `--format json`.
    pub json: String,
    /// One flat record for each result, for spreadsheets.
    pub records: Vec<csv::Record>,
    /// The picture that `--plot` draws.
    pub plot: Plot,
}

/// A sentence that sums a report up, as in "Passed, with a limit of 5% slower."
pub struct Conclusion {
    /// The first word, which a format may emphasize.
    pub word: &'static str,
    /// The rest of the sentence, after the comma.
    pub rest: String,
}

/// One paragraph of a page. An empty list is left out.
pub enum PageBlock {
    /// A heading's level, from 1, and its text.
    Heading(usize, String),
    List(Vec<String>),
    /// Lines that are meant to be copied as they are.
    Verbatim(Vec<String>),
    Table(Table),
}

/// A table whose first columns hold names and are set left. The others hold figures, set right.
pub struct Table {
    pub header: Vec<String>,
    /// Each row has as many cells as the header.
    pub rows: Vec<Vec<String>>,
    /// The number of columns that hold names.
    pub name_columns: usize,
}

impl Table {
    /// A table with one column of names.
    pub fn new(header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> Self {
        Self {
            header: header.iter().map(|&name| name.into()).collect(),
            rows: rows.into_iter().collect(),
            name_columns: 1,
        }
    }
}
