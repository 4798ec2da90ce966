//! A chessboard with labels, which `grid` becomes on a terminal. Copied off the screen, it reads
//! back as a board file.

use super::solution::{Drawing, MarkedSquare, Marker};
use std::io::{self, Write};

// These colors are numbers in the palette of 256 that terminals share.
const DARK_WOOD: u8 = 137;
const LIGHT_WOOD: u8 = 223;
const RED: u8 = 124;
const BLACK: u8 = 16;
const RESET_COLORS: &str = "\x1b[0m";

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ChessboardStyle {
    Colored,
    Plain,
}

impl ChessboardStyle {
    /// The style that the terminal can show and the user wants.
    pub fn detect() -> Self {
        let no_color = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        // A Windows console shows colors only once it is asked to.
        if no_color || is_dumb || anstyle_query::windows::enable_ansi_colors() == Some(false) {
            Self::Plain
        } else {
            Self::Colored
        }
    }

    pub fn write(self, out: &mut impl Write, drawing: &Drawing) -> io::Result<()> {
        let size = drawing.size();
        let mut rows = vec![vec![None; size]; size];
        for MarkedSquare {
            row,
            column,
            marker,
        } in drawing.markers()
        {
            rows[row][column] = Some(marker);
        }
        let files = drawing.file_letters();
        let rank_width = size.to_string().len();
        let square_width = files.last().map_or(0, String::len) + 1;
        for (markers, rank) in rows.iter().zip((1..=size).rev()) {
            write!(out, "{rank:>rank_width$} ")?;
            for (file, &marker) in markers.iter().enumerate() {
                if self == Self::Colored {
                    let is_dark = (rank + file) % 2 == 1;
                    set_colors(out, marker, if is_dark { DARK_WOOD } else { LIGHT_WOOD })?;
                }
                write!(out, "{:square_width$}", self.symbol(marker))?;
            }
            if self == Self::Colored {
                write!(out, "{RESET_COLORS}")?;
            }
            writeln!(out)?;
        }
        let labels: String = files
            .iter()
            .map(|file| format!("{file:square_width$}"))
            .collect();
        writeln!(out, "{:rank_width$} {}", "", labels.trim_end())
    }

    fn symbol(self, marker: Option<Marker>) -> char {
        match (self, marker) {
            (Self::Colored, None) => '·',
            (Self::Colored, Some(Marker::FoundQueen | Marker::GivenQueen)) => '♛',
            (Self::Colored, Some(Marker::Blocked)) => '×',
            (Self::Plain, None) => '.',
            (Self::Plain, Some(Marker::FoundQueen)) => 'Q',
            (Self::Plain, Some(Marker::GivenQueen)) => '♛',
            (Self::Plain, Some(Marker::Blocked)) => '*',
        }
    }
}

/// Sets the colors for one square. The dot of an empty square is hidden, but is there to be copied.
fn set_colors(out: &mut impl Write, marker: Option<Marker>, background: u8) -> io::Result<()> {
    let foreground = match marker {
        None => background,
        Some(Marker::GivenQueen) => RED,
        Some(Marker::FoundQueen | Marker::Blocked) => BLACK,
    };
    write!(out, "\x1b[38;5;{foreground};48;5;{background}m")
}
