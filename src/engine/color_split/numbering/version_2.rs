//! Plan version 2: sets in order of their spread, in large units. It also has positions.

use super::family::{self, UnitFamily, UnitLimits};
use super::group_len::group_len;
use super::sets::{Order, all_terms, symmetric_terms};
use super::terms::{Class, Terms};
use super::{bound, ownership};
use crate::board::Board;
use crate::position::Open;

pub fn families(class: Class) -> Vec<UnitFamily> {
    cut(symmetric_terms(class, Order::Spread))
}

pub fn position(class: Class, board: &Board) -> Vec<UnitFamily> {
    cut(ownership::trim(&Open::of(board), all_terms(class)))
}

fn cut(terms: Terms) -> Vec<UnitFamily> {
    let class = terms.class;
    family::families(bound::trim(terms), |lengths| limits(class, lengths.c))
}

/// The limits for a family with so many sets C.
fn limits(class: Class, sets: usize) -> UnitLimits {
    let size = class.size;
    let heavy_queens = class.heavy_queens();
    let group_len = group_len(size, heavy_queens.div_ceil(2));
    // A tile bounds the listed placements, which each thread holds.
    let tile = (400_000 / group_len).clamp(1, 512);
    let columns = sets.div_ceil(sets.div_ceil(tile));
    // More sliced placements make stronger filters. But one thread slices them, and on a small
    // board that must be over in a moment.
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
    // A family's later sets A outrank some of its other sets. That is waste, though less on an odd
    // board, whose sets B and D are never outranked.
    let most = sets / if size % 2 == 1 { 3 } else { 6 } + 1;
    let a = (groups / columns).clamp(1, most);
    // This much work, in sliced placements times listed groups, takes under a minute.
    let work = 50_000_000_000 * more as u64;
    let b = work / (a * columns * group_len) as u64 / columns as u64;
    UnitLimits {
        a,
        b: b.clamp(1, 512) as usize,
        c: tile,
        d: tile,
    }
}
