//! A chessboard with labels, for a person to look at. Copied off the screen, it reads back.

use super::{Drawing, Piece};
use std::io::{self, Write};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Style {
    Colored,
    Plain,
}

impl Style {
    pub fn detect() -> Self {
        let no_color = std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty());
        let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
        // A Windows console shows colors only once it is asked to.
        match no_color || is_dumb || anstyle_query::windows::enable_ansi_colors() == Some(false) {
            true => Self::Plain,
            false => Self::Colored,
        }
    }

    pub fn chessboard(self, out: &mut impl Write, drawing: &Drawing) -> io::Result<()> {
        let (size, files) = (drawing.size(), drawing.files());
        let mut rows = vec![vec![None; size]; size];
        drawing
            .pieces()
            .into_iter()
            .for_each(|(row, at, piece)| rows[row][at] = Some(piece));
        let (margin, width) = (
            size.to_string().len(),
            files.last().map_or(0, String::len) + 1,
        );
        for (pieces, rank) in rows.iter().zip((1..=size).rev()) {
            write!(out, "{rank:>margin$} ")?;
            for (file, &piece) in pieces.iter().enumerate() {
                let is_dark = (rank + file) % 2 == 1;
                write!(
                    out,
                    "{}{:width$}",
                    self.colors(piece, is_dark),
                    self.symbol(piece)
                )?;
            }
            writeln!(
                out,
                "{}",
                if self == Self::Colored { "\x1b[0m" } else { "" }
            )?;
        }
        let labels: String = files.iter().map(|file| format!("{file:width$}")).collect();
        writeln!(out, "{:margin$} {}", "", labels.trim_end())
    }

    fn symbol(self, piece: Option<Piece>) -> char {
        match (self, piece) {
            (Self::Colored, None) => '·',
            (Self::Colored, Some(Piece::Found | Piece::Given)) => '♛',
            (Self::Colored, Some(Piece::Blocked)) => '×',
            (Self::Plain, None) => '.',
            (Self::Plain, Some(Piece::Found)) => 'Q',
            (Self::Plain, Some(Piece::Given)) => '♛',
            (Self::Plain, Some(Piece::Blocked)) => '*',
        }
    }

    /// Pieces on light and dark wood. Given queens are red, and the dot of an empty square is unseen.
    fn colors(self, piece: Option<Piece>, is_dark: bool) -> String {
        let wood = if is_dark { 137 } else { 223 };
        let ink = match piece {
            None => wood,
            Some(Piece::Given) => 124,
            Some(Piece::Found | Piece::Blocked) => 16,
        };
        if self == Self::Colored {
            format!("\x1b[38;5;{ink};48;5;{wood}m")
        } else {
            String::new()
        }
    }
}
