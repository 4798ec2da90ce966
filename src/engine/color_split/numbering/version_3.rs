//! Plan version 3: necklaces, in each class where sliding pays. Its limits come from measurements.

use super::family::{self, Family, Limits};
use super::lines::{Color, Parity};
use super::sets::Order;
use super::terms::{Class, Sliding};
use super::{bound, group_len, necklaces, sets};

/// Fewer necklaces than this are not worth a tile of their own.
const SMALLEST_TILE: usize = 8;
/// The most sliced groups in a join.
const SLICED_GROUPS: usize = 8192;

pub fn families(class: Class) -> Vec<Family> {
    let class = Class { sliding: sliding(class), parity: parity(class), ..class };
    let parts = match class.sliding {
        Sliding::None => vec![bound::trim(sets::symmetric_terms(class, Order::Spread))],
        Sliding::ByOne if class.heavy() == Color::Black => Vec::new(),
        Sliding::ByOne | Sliding::ByTwo => necklaces::symmetric_terms(class, SMALLEST_TILE),
    };
    parts
        .into_iter()
        .flat_map(|terms| family::families(terms, |lens| limits(class, lens)))
        .collect()
}

/// Small boards have too few necklaces, so ties waste what sliding saves. A very heavy color has
/// little room to slide, and gains more from the bound, which needs its sets in order of spread.
/// Past n = 30, a single necklace of such a color would also be too much to slice.
fn sliding(class: Class) -> Sliding {
    let percent = 100 * class.queens(class.heavy()) / class.size;
    match (class.size, percent) {
        (18 | 20 | 22 | 24 | 26 | 32, ..63) | (28 | 30, ..70) => Sliding::ByOne,
        (23 | 25 | 29 | 31, ..57) | (27, ..63) => Sliding::ByTwo,
        _ => Sliding::None,
    }
}

/// On an odd board white has fewer queens in the odd rows. That half is the better one to slice
/// where hits are many, since tallying in bulk costs by the sliced placement.
fn parity(class: Class) -> Parity {
    let is_level = (50..59).contains(&(100 * class.white_queens / class.size));
    if class.size % 2 == 1 && class.size > 18 && is_level { Parity::Odd } else { Parity::Even }
}

/// The limits for a family with so many necklaces B, C and D.
fn limits(class: Class, [_, c, d]: [usize; 3]) -> Limits {
    let (size, heavy) = (class.size, class.queens(class.heavy()));
    let [longer, shorter] = [heavy.div_ceil(2), heavy / 2].map(|queens| group_len(size, queens));
    let listed = if class.parity == Parity::Even { shorter } else { longer };
    // Tiles bound the tallies and the listed placements. The heavy color slices the wider one.
    let rotations = class.most_rotations();
    let tile = |sets: usize, groups: usize| (sets.min(groups) / rotations).max(1);
    let (wide, narrow) = match 2 * heavy == size {
        true => (tile(340, 600_000 / longer), tile(340, 600_000 / longer)),
        false => (tile(512, 700_000 / longer), tile(256, 800_000 / listed)),
    };
    let is_white = class.heavy() == Color::White;
    let tiles = if is_white { [wide, narrow] } else { [narrow, wide] };
    let [c, d] = [(c, tiles[0]), (d, tiles[1])]
        .map(|(len, tile)| len.div_ceil(len.div_ceil(tile).max(1)).max(1));
    // More sliced placements make stronger filters. But one thread slices them, and on a small board
    // that must be over in a moment.
    let placements = match (class.sliding, size) {
        (Sliding::None, ..=17) => 30_000,
        (Sliding::None, 18) => 60_000,
        (Sliding::None, 19) => 120_000,
        (Sliding::None, 20) => 300_000,
        (Sliding::None, 21 | 22) => 1_000_000,
        (Sliding::None, 25..) => 8_000_000,
        _ => 4_000_000,
    };
    // A family's later necklaces A outrank some of its others. That is waste, though less on an odd
    // board, whose B and D are never outranked.
    let most = match class.sliding {
        Sliding::None => 16,
        Sliding::ByTwo => 4,
        Sliding::ByOne => 1,
    };
    let by_placements = placements / longer / if is_white { c } else { d };
    let a = (by_placements.min(SLICED_GROUPS / c.max(d)) / rotations.pow(2)).clamp(1, most);
    // To n = 26, this much work, in terms times the length of a group, takes under a minute.
    let work: u64 = if size <= 26 { 440_000_000_000 } else { 2_000_000_000_000 };
    let terms = (a * c * d) as u64 * (rotations.pow(2) * class.parities().count()).pow(2) as u64;
    Limits { a, b: (work / terms / longer as u64).clamp(1, 512) as usize, c: tiles[0], d: tiles[1] }
}
