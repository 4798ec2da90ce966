//! What the units of each plan version are.
//!
//! Saved files name units by number, so this whole folder is frozen: for a released version nothing
//! may change what it gives. It calls nothing of the engine, which is free to change, and only
//! decides how fast a unit is counted. A test holds a digest of each version.

pub mod bound;
mod family;
mod group_len;
pub mod later_versions;
pub mod lines;
pub mod necklaces;
pub mod ownership;
pub mod sets;
pub mod sizing;
pub mod terms;
mod version_1;
mod version_2;

pub use family::{Unit, UnitFamily};
pub use group_len::group_len;

use crate::board::Board;
use sizing::Sizing;
use terms::Class;

/// The units of one board under one plan version, numbered family after family.
pub struct Numbering {
    pub families: Vec<UnitFamily>,
    /// The number of each family's first unit.
    firsts: Vec<u64>,
    pub units: u64,
}

impl Numbering {
    /// Numbers a board's units. `version` is from 1 to 4. Only version 2 has positions.
    pub fn new(board: &Board, version: u64) -> Self {
        let size = board.size();
        Self::of_classes(size, |class| match version {
            // The board with no squares has one term, and no symmetry to speak of.
            _ if size == 0 || !board.is_empty() => version_2::position(class, board),
            1 => version_1::families(class),
            2 => version_2::families(class),
            _ => later_versions::families(class, &Sizing::of(version, size)),
        })
    }

    /// Numbers the units of the `families` of each class that can have a solution.
    pub fn of_classes(size: usize, families: impl Fn(Class) -> Vec<UnitFamily>) -> Self {
        let can_fit = |class: &Class| bound::can_fit(size, class.heavy_queens());
        let families: Vec<_> = Class::all(size)
            .filter(can_fit)
            .flat_map(families)
            .collect();
        let mut firsts = Vec::new();
        let mut units = 0;
        for family in &families {
            firsts.push(units);
            units += family.units();
        }
        Self {
            families,
            firsts,
            units,
        }
    }

    pub fn unit(&self, number: u64) -> Unit<'_> {
        let family = self.firsts.partition_point(|&first| first <= number) - 1;
        self.families[family].unit(number - self.firsts[family])
    }
}
