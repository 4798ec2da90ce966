//! Cutting the counted terms into numbered units.
//!
//! Saved files name units by number. So for a released version nothing may change what this file
//! gives: not its limits, nor the ranks, the bounds, `ownership` or `group_len`. A test holds a digest of each.

use super::bound::{Bound, can_fit};
use super::lines::{Color, Parity, Set, Terms};
use super::ownership;
use super::symmetry::{Order, Symmetry};
use crate::board::Board;
use crate::position::Open;

/// The ways to number the units. Version 1 only serves counts that began with it, on empty boards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Version {
    One,
    Two,
}

/// The most sets of each kind in one unit.
#[derive(Clone, Copy)]
struct Limits {
    even_rows: usize,
    odd_rows: usize,
    /// For the column sets of each parity.
    tile: usize,
}

impl Version {
    /// The limits for a family with `sets` even sets, whose heavy color has `heavy_queens`.
    fn limits(self, size: usize, heavy_queens: usize, sets: usize) -> Limits {
        let group_len = group_len(size, heavy_queens.div_ceil(2));
        match self {
            Self::One => {
                let (even_rows, odd_rows) = match size {
                    ..20 => (8, 32),
                    20..23 => (2, 8),
                    23.. => (1, 8),
                };
                Limits { even_rows, odd_rows, tile: (600_000 / group_len).clamp(1, 1024) }
            }
            Self::Two => {
                // A tile bounds the listed placements, which each thread holds.
                let tile = (400_000 / group_len).clamp(1, 512);
                let columns = sets.div_ceil(sets.div_ceil(tile));
                // More sliced placements make stronger filters. But one thread slices them, and on
                // a small board that must be over in a moment.
                let placements = match size {
                    ..=18 => 20_000,
                    19 => 60_000,
                    20 => 100_000,
                    21 => 400_000,
                    22 => 1_200_000,
                    23.. => 4_000_000,
                };
                // Few pairs fit where one color is much heavier, so a unit can take more on.
                // `cost::tallying` has the same test, but that one may be tuned, and this may not.
                let more = if 2 * heavy_queens >= size + 4 { 2 } else { 1 };
                let groups = (placements / group_len).min(4000 * more);
                // A family's later sets of even rows outrank some of its other sets. That is
                // waste, though less on an odd board, whose odd sets are never outranked.
                let most = sets / if size % 2 == 1 { 3 } else { 6 } + 1;
                let even_rows = (groups / columns).clamp(1, most);
                // This much work, in sliced placements times listed groups, takes under a minute.
                let work = 50_000_000_000 * more as u64;
                let tasks = work / (even_rows * columns * group_len) as u64 / columns as u64;
                Limits { even_rows, odd_rows: tasks.clamp(1, 512) as usize, tile }
            }
        }
    }
}

/// About how many placements a half of `queens` queens has on one column set: queens!, times the
/// chance that no two share a diagonal. Each two do with a chance of about 4 in 3 times the lines of
/// one parity. It is in integers, so that all machines agree.
pub(super) fn group_len(size: usize, queens: usize) -> usize {
    const ONE: u128 = 1 << 20;
    let orders: u128 = (1..=queens as u128).product();
    let chances = 3 * Parity::Even.count(size).max(2) as u128;
    let pairs = 0..queens * queens.saturating_sub(1) / 2;
    pairs.fold(ONE * orders, |ways, _| ways * (chances - 4) / chances).div_ceil(ONE) as usize
}

/// The units with the same sets of even rows. Their other sets are those that rank no lower.
struct Family {
    first_unit: u64,
    class: usize,
    even_rows: Vec<Set>,
    first_odd_rows: usize,
    first_even_columns: usize,
    first_odd_columns: usize,
    /// Into how many hands the odd rows are dealt, and into how many tiles the columns are cut.
    hands: u64,
    even_tiles: u64,
    odd_tiles: u64,
}

impl Family {
    fn units(&self) -> u64 {
        self.hands * self.even_tiles * self.odd_tiles
    }
}

/// A unit's sets, without the cost of copying them.
pub(super) struct Unit<'a> {
    pub even_rows: &'a [Set],
    pub odd_rows: std::iter::StepBy<std::slice::Iter<'a, Set>>,
    pub even_columns: &'a [Set],
    pub odd_columns: &'a [Set],
}

impl Unit<'_> {
    pub fn white_queens(&self) -> usize {
        (self.even_columns[0].count_ones() + self.odd_columns[0].count_ones()) as usize
    }

    pub fn term_count(&self) -> u64 {
        let columns = self.even_columns.len() * self.odd_columns.len();
        (self.even_rows.len() * self.odd_rows.len()) as u64 * columns as u64
    }

    pub fn terms(self) -> Terms {
        Terms {
            even_rows: self.even_rows.into(),
            odd_rows: self.odd_rows.copied().collect(),
            even_columns: self.even_columns.into(),
            odd_columns: self.odd_columns.into(),
        }
    }
}

pub(super) struct Numbering {
    pub symmetry: Symmetry,
    /// The terms with each number of white queens. Their sets are in order of rank.
    classes: Vec<Terms>,
    families: Vec<Family>,
    pub units: u64,
}

impl Numbering {
    pub fn new(board: &Board, version: Version) -> Self {
        let (size, open) = (board.size(), Open::of(board));
        let order = match version {
            _ if !board.is_empty() => Order::Level,
            Version::One => Order::Mask,
            Version::Two => Order::Spread,
        };
        let symmetry = Symmetry { size, order };
        let mut numbering = Self { symmetry, classes: Vec::new(), families: Vec::new(), units: 0 };
        // White's queens in even rows take even columns, and black's take odd ones. The columns only
        // come out right if white has as many odd rows as even ones, or one fewer on an odd board.
        for white in (size % 2..=size).step_by(2) {
            let heavy_queens = Color::heavy(size, white).queens(size, white);
            if can_fit(size, heavy_queens) {
                let even_rows = symmetry.sets(Parity::Even, white.div_ceil(2));
                let odd_rows = symmetry.sets(Parity::Odd, white / 2);
                let (even_columns, odd_columns) = (even_rows.clone(), odd_rows.clone());
                let mut class = Terms { even_rows, odd_rows, even_columns, odd_columns };
                if version == Version::Two {
                    class = Bound::new(size, white).trim(&ownership::trim(&open, class));
                }
                if !class.is_empty() {
                    numbering.add_class(class, |sets| version.limits(size, heavy_queens, sets));
                }
            }
        }
        numbering
    }

    fn add_class(&mut self, class: Terms, limits: impl Fn(usize) -> Limits) {
        let symmetry = self.symmetry;
        let leading: Vec<Set> =
            class.even_rows.iter().copied().filter(|&set| symmetry.leads(set)).collect();
        let mut left = &leading[..];
        while let Some(&first) = left.first() {
            let lowest = symmetry.rank(Parity::Even, first);
            // Where the sets that are not outranked start, and how many they are.
            let kept = |parity, sets: &[Set]| {
                let first = sets.partition_point(|&set| symmetry.rank(parity, set) < lowest);
                (first, sets.len() - first)
            };
            let (first_odd_rows, odd_rows) = kept(Parity::Odd, &class.odd_rows);
            let (first_even_columns, even_columns) = kept(Parity::Even, &class.even_columns);
            let (first_odd_columns, odd_columns) = kept(Parity::Odd, &class.odd_columns);
            let limits = limits(even_columns);
            let even_rows;
            (even_rows, left) = left.split_at(limits.even_rows.min(left.len()));
            let family = Family {
                first_unit: self.units,
                class: self.classes.len(),
                even_rows: even_rows.into(),
                first_odd_rows,
                first_even_columns,
                first_odd_columns,
                hands: odd_rows.div_ceil(limits.odd_rows) as u64,
                even_tiles: even_columns.div_ceil(limits.tile) as u64,
                odd_tiles: odd_columns.div_ceil(limits.tile) as u64,
            };
            self.units += family.units();
            self.families.push(family);
        }
        self.classes.push(class);
    }

    /// The first unit of each family, and its number of units. The others have as many sets as
    /// the first, or one more or less.
    pub fn families(&self) -> impl Iterator<Item = (Unit<'_>, u64)> {
        let with_units = self.families.iter().filter(|family| family.units() > 0);
        with_units.map(|family| (self.unit(family.first_unit), family.units()))
    }

    pub fn unit(&self, number: u64) -> Unit<'_> {
        fn tile(sets: &[Set], index: u64, tiles: u64) -> &[Set] {
            let start = |index: u64| (sets.len() as u64 * index / tiles) as usize;
            &sets[start(index)..start(index + 1)]
        }
        let begun = self.families.partition_point(|family| family.first_unit <= number);
        let family @ &Family { hands, even_tiles, odd_tiles, .. } = &self.families[begun - 1];
        let class = &self.classes[family.class];
        let even_columns = &class.even_columns[family.first_even_columns..];
        let odd_columns = &class.odd_columns[family.first_odd_columns..];
        let place = number - family.first_unit;
        let hand = (place / odd_tiles / even_tiles) as usize;
        Unit {
            even_rows: &family.even_rows,
            // Dealt out like cards, so that a family's hands take about equally long.
            odd_rows: class.odd_rows[family.first_odd_rows + hand..].iter().step_by(hands as usize),
            even_columns: tile(even_columns, place / odd_tiles % even_tiles, even_tiles),
            odd_columns: tile(odd_columns, place % odd_tiles, odd_tiles),
        }
    }
}
