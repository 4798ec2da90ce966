//! Régin's filter for the "all different" constraint (AAAI 1994), on bit masks. Narrowing calls it.
//!
//! Each row needs a line of its own, such as a column, out of those that it may take. Some rows may
//! have too few lines between them, as when three rows have only two columns. Or they may have just
//! enough, and then no other row can use those lines. A bipartite matching finds both cases.

use crate::board::{MAX_SIZE, bits};

/// For each row, a mask of lines. A board has at most 63 diagonals in one direction.
pub(super) type Choices = [u64; MAX_SIZE];

/// The choices of the first `rows` rows that are in some matching, or `None` if there is no matching.
pub(super) fn usable(mut choices: Choices, rows: usize) -> Option<Choices> {
    let matching = Matching::find(&choices, rows)?;
    let reachable = matching.reachable_lines(&choices);
    // A row can take another row's line if that sets off a chain of moves that ends on an unmatched
    // line, or on the line that the first row left.
    for (row, choices) in choices[..rows].iter_mut().enumerate() {
        let chain_ends = matching.line_of[row] | !matching.matched_lines;
        for (&line, &reachable) in matching.line_of[..rows].iter().zip(&reachable) {
            if reachable & chain_ends == 0 {
                *choices &= !line;
            }
        }
    }
    Some(choices)
}

/// A different line for each row.
struct Matching {
    rows: usize,
    /// Each row's line, as a mask of one bit. It is 0 until the row is matched.
    line_of: [u64; MAX_SIZE],
    matched_lines: u64,
}

impl Matching {
    /// Matches the rows one after another, by augmenting paths.
    fn find(choices: &Choices, rows: usize) -> Option<Self> {
        let mut matching = Self {
            rows,
            line_of: [0; MAX_SIZE],
            matched_lines: 0,
        };
        for row in 0..rows {
            let mut visited_rows = 0;
            if !matching.augment(row, choices, &mut visited_rows) {
                return None;
            }
        }
        Some(matching)
    }

    /// Gives `row` a new line, moving other rows if need be. Returns whether it could.
    fn augment(&mut self, row: usize, choices: &Choices, visited_rows: &mut u32) -> bool {
        let unmatched = choices[row] & !self.matched_lines;
        if unmatched != 0 {
            self.line_of[row] = 1 << unmatched.trailing_zeros();
            self.matched_lines |= self.line_of[row];
            return true;
        }
        *visited_rows |= 1 << row;
        for other in bits(self.rows_matched_to(choices[row])) {
            let line = self.line_of[other];
            let is_visited = *visited_rows >> other & 1 == 1;
            if !is_visited && self.augment(other, choices, visited_rows) {
                self.line_of[row] = line;
                return true;
            }
        }
        false
    }

    /// The mask of the rows that have one of `lines`.
    fn rows_matched_to(&self, lines: u64) -> u32 {
        (0..self.rows)
            .map(|row| u32::from(self.line_of[row] & lines != 0) << row)
            .sum()
    }

    /// For each row, the lines at which an alternating path from it can end. This is Warshall's
    /// transitive closure: whoever can reach a row's line can also reach all that this row can.
    fn reachable_lines(&self, choices: &Choices) -> Choices {
        let mut reachable = *choices;
        for via in 0..self.rows {
            let onward = reachable[via];
            for lines in &mut reachable[..self.rows] {
                if *lines & self.line_of[via] != 0 {
                    *lines |= onward;
                }
            }
        }
        reachable
    }
}
