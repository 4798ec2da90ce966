//! A unit counted by plain recursion. It shares no code with the joins, and so can check them.

use super::Unit;
use super::symmetry::Symmetry;
use crate::engine::Stop;
use std::collections::HashMap;

/// A set of even or odd lines as a mask of the board's own lines.
fn spread(set: u32, parity: usize) -> u64 {
    let strides = [(8, 0x00ff_00ff), (4, 0x0f0f_0f0f), (2, 0x3333_3333), (1, 0x5555_5555)];
    let spread = strides.iter().fold(set & 0xffff, |set, (by, keep)| (set | set << by) & keep);
    u64::from(spread) << parity
}

/// The queens of one color, on given rows.
struct Search<'a> {
    /// The rows whose squares of this color are in even columns, then the others.
    rows: Vec<usize>,
    color: usize,
    /// For each parity, every subset of a wanted column set, as a flag at its mask.
    wanted: [Vec<bool>; 2],
    ways: HashMap<[u32; 2], u128>,
    stop: &'a Stop,
}

impl Search<'_> {
    fn place(&mut self, depth: usize, used: [u32; 2], sums: u64, differences: u64) -> Option<()> {
        let Some(&row) = self.rows.get(depth) else {
            *self.ways.entry(used).or_default() += 1;
            return Some(());
        };
        self.stop.check()?;
        let parity = (row + self.color) % 2;
        let mut open = spread(!used[parity], parity) & !(sums >> row | differences >> (31 - row));
        while open != 0 {
            let column = open.trailing_zeros() as usize;
            open &= open - 1;
            let mut used = used;
            used[parity] |= 1 << (column / 2);
            if self.wanted[parity][used[parity] as usize] {
                let (sum, difference) = (1 << (column + row), 1 << (column + 31 - row));
                self.place(depth + 1, used, sums | sum, differences | difference)?;
            }
        }
        Some(())
    }
}

pub(super) fn count(symmetry: Symmetry, unit: &Unit, stop: &Stop) -> Option<u128> {
    let all = [symmetry.even_lines(), symmetry.odd_lines()].map(|lines| (1 << lines) - 1);
    let tally = |color: usize, even_rows: u32, odd_rows: u32| {
        let white_rows = spread(even_rows, 0) | spread(odd_rows, 1);
        let mut rows: Vec<usize> =
            (0..symmetry.size).filter(|row| (white_rows >> row & 1 == 0) == (color == 1)).collect();
        rows.sort_by_key(|row| (row + color) % 2);
        let wanted = [0, 1].map(|parity| {
            let mut wanted = vec![false; 1 << 16];
            for set in [unit.even_columns, unit.odd_columns][parity] {
                let mut subset = if color == 0 { *set } else { set ^ all[parity] };
                let whole = subset;
                while subset != 0 {
                    wanted[subset as usize] = true;
                    subset = (subset - 1) & whole;
                }
            }
            wanted
        });
        let mut search = Search { rows, color, wanted, ways: HashMap::new(), stop };
        search.place(0, [0, 0], 0, 0).map(|()| search.ways)
    };
    let mut sum = 0;
    for &even_rows in unit.even_rows {
        for &odd_rows in unit.odd_rows.iter().filter(|&&set| symmetry.odd_rank(set) >= even_rows) {
            let black = tally(1, even_rows, odd_rows)?;
            for ([even, odd], ways) in tally(0, even_rows, odd_rows)? {
                if symmetry.even_rank(even).min(symmetry.odd_rank(odd)) >= even_rows {
                    let ties =
                        [odd_rows, odd].map(|set| u32::from(symmetry.odd_rank(set) == even_rows));
                    let weight = symmetry.weight(even_rows, even, ties[0] + ties[1]);
                    let completions = black.get(&[even ^ all[0], odd ^ all[1]]).unwrap_or(&0);
                    sum += ways * completions * u128::from(weight);
                }
            }
        }
    }
    Some(sum)
}
