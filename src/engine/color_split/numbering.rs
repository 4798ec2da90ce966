//! Cutting the counted terms into numbered units.
//!
//! Saved files name units by number. So for a released version nothing may change what this file
//! gives: not its limits, nor the ranks, the bounds or `group_len`. A test holds a digest of each.

use super::bound::{Bound, can_fit};
use super::lines::{Color, Parity, Set, Terms};
use super::symmetry::{Order, Symmetry};

/// The ways to number the units. Version 1 only serves counts that began with it.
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

/// The sets of the terms with one number of white queens, by rank.
struct Class {
    even_sets: Vec<Set>,
    odd_sets: Vec<Set>,
}

/// The units with the same sets of even rows. Their other sets are those that rank no lower.
struct Family {
    first_unit: u64,
    class: usize,
    even_rows: Vec<Set>,
    first_even_set: usize,
    first_odd_set: usize,
    /// Into how many hands the odd rows are dealt, and into how many tiles the columns are cut.
    hands: u64,
    even_tiles: u64,
    odd_tiles: u64,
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
    classes: Vec<Class>,
    families: Vec<Family>,
    pub units: u64,
}

impl Numbering {
    pub fn new(size: usize, version: Version) -> Self {
        let order = if version == Version::One { Order::Mask } else { Order::Spread };
        let symmetry = Symmetry { size, order };
        let mut numbering = Self { symmetry, classes: Vec::new(), families: Vec::new(), units: 0 };
        // White's queens in even rows take even columns, and black's take odd ones. The columns only
        // come out right if white has as many odd rows as even ones, or one fewer on an odd board.
        for white in (size % 2..=size).step_by(2) {
            let heavy_queens = Color::heavy(size, white).queens(size, white);
            if can_fit(size, heavy_queens) {
                let mut even_sets = symmetry.sets(Parity::Even, white.div_ceil(2));
                let mut odd_sets = symmetry.sets(Parity::Odd, white / 2);
                if version == Version::Two {
                    let (even_rows, odd_rows) = (even_sets.clone(), odd_sets.clone());
                    let all = Terms {
                        even_rows,
                        odd_rows,
                        even_columns: even_sets,
                        odd_columns: odd_sets,
                    };
                    let useful = Bound::new(size, white).trim(&all);
                    (even_sets, odd_sets) = (useful.even_rows, useful.odd_rows);
                }
                let limits = |sets| version.limits(size, heavy_queens, sets);
                numbering.add_class(Class { even_sets, odd_sets }, limits);
            }
        }
        numbering
    }

    fn add_class(&mut self, class: Class, limits: impl Fn(usize) -> Limits) {
        let symmetry = self.symmetry;
        let leading: Vec<Set> =
            class.even_sets.iter().copied().filter(|&set| symmetry.leads(set)).collect();
        let mut left = &leading[..];
        while let Some(&first) = left.first() {
            let lowest = symmetry.rank(Parity::Even, first);
            let outranked = |parity, sets: &[Set]| {
                sets.partition_point(|&set| symmetry.rank(parity, set) < lowest)
            };
            let first_even_set = outranked(Parity::Even, &class.even_sets);
            let first_odd_set = outranked(Parity::Odd, &class.odd_sets);
            let even_sets = class.even_sets.len() - first_even_set;
            let odd_sets = class.odd_sets.len() - first_odd_set;
            let limits = limits(even_sets);
            let even_rows;
            (even_rows, left) = left.split_at(limits.even_rows.min(left.len()));
            let family = Family {
                first_unit: self.units,
                class: self.classes.len(),
                even_rows: even_rows.into(),
                first_even_set,
                first_odd_set,
                hands: odd_sets.div_ceil(limits.odd_rows) as u64,
                even_tiles: even_sets.div_ceil(limits.tile) as u64,
                odd_tiles: odd_sets.div_ceil(limits.tile) as u64,
            };
            self.units += family.hands * family.even_tiles * family.odd_tiles;
            self.families.push(family);
        }
        self.classes.push(class);
    }

    /// The first unit of each family. The others have as many sets, or one more or less.
    pub fn first_units(&self) -> impl Iterator<Item = Unit<'_>> {
        let starts = self.families.iter().map(|family| family.first_unit);
        starts.filter(|&first| first < self.units).map(|first| self.unit(first))
    }

    pub fn unit(&self, number: u64) -> Unit<'_> {
        fn tile(sets: &[Set], index: u64, tiles: u64) -> &[Set] {
            let start = |index: u64| (sets.len() as u64 * index / tiles) as usize;
            &sets[start(index)..start(index + 1)]
        }
        let begun = self.families.partition_point(|family| family.first_unit <= number);
        let family @ &Family { hands, even_tiles, odd_tiles, .. } = &self.families[begun - 1];
        let class = &self.classes[family.class];
        let even_sets = &class.even_sets[family.first_even_set..];
        let odd_sets = &class.odd_sets[family.first_odd_set..];
        let place = number - family.first_unit;
        let hand = (place / odd_tiles / even_tiles) as usize;
        Unit {
            even_rows: &family.even_rows,
            // Dealt out like cards, so that a family's hands take about equally long.
            odd_rows: odd_sets[hand..].iter().step_by(hands as usize),
            even_columns: tile(even_sets, place / odd_tiles % even_tiles, even_tiles),
            odd_columns: tile(odd_sets, place % odd_tiles, odd_tiles),
        }
    }
}
