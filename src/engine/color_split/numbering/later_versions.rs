//! Plan versions 3 and 4: necklaces, in each class where sliding pays. They differ only in their
//! `sizing`.

use super::family::{self, ListLengths, UnitFamily, UnitLimits};
use super::group_len::group_len;
use super::lines::{Color, Parity};
use super::sets::Order;
use super::sizing::{Sizing, Tile};
use super::terms::{Class, Sliding};
use super::{bound, necklaces, sets};

/// Fewer necklaces than this are not worth a tile of their own.
const SMALLEST_TILE: usize = 8;

pub fn families(class: Class, sizing: &Sizing) -> Vec<UnitFamily> {
    let class = Class {
        sliding: sliding(class, sizing),
        parity: parity(class, sizing),
        ..class
    };
    let parts = match class.sliding {
        Sliding::None => vec![bound::trim(sets::symmetric_terms(class, Order::Spread))],
        Sliding::ByOne if class.heavy() == Color::Black => Vec::new(),
        Sliding::ByOne | Sliding::ByTwo => {
            necklaces::symmetric_terms(class, SMALLEST_TILE, sizing.thinning)
        }
    };
    parts
        .into_iter()
        .flat_map(|terms| family::families(terms, |lengths| limits(class, sizing, lengths)))
        .collect()
}

/// How far the colors of a class slide.
fn sliding(class: Class, sizing: &Sizing) -> Sliding {
    let heavy_percent = 100 * class.heavy_queens() / class.size;
    if heavy_percent >= sizing.slides_below {
        Sliding::None
    } else if class.size.is_multiple_of(2) {
        Sliding::ByOne
    } else {
        Sliding::ByTwo
    }
}

/// The parity of the rows A, which are the sliced ones.
fn parity(class: Class, sizing: &Sizing) -> Parity {
    let is_level = (50..sizing.odd_rows_below).contains(&(100 * class.white_queens / class.size));
    if class.size % 2 == 1 && class.size > 18 && is_level {
        Parity::Odd
    } else {
        Parity::Even
    }
}

/// The limits for a family with so many necklaces B, C and D.
fn limits(class: Class, sizing: &Sizing, lengths: ListLengths) -> UnitLimits {
    let size = class.size;
    let heavy = class.heavy_queens();
    // These are the lengths of the groups in the heavy color's two halves.
    let [longer, shorter] = [heavy.div_ceil(2), heavy / 2].map(|queens| group_len(size, queens));
    let listed = if class.parity == Parity::Even {
        shorter
    } else {
        longer
    };
    let rotations = class.most_rotations();
    let tile = |Tile { sets, placements }, group_len: usize| {
        (sets.min(placements / group_len) / rotations).max(1)
    };
    let (wide, narrow) = match 2 * heavy == size {
        true => (tile(sizing.level, longer), tile(sizing.level, longer)),
        false => (tile(sizing.wide, longer), tile(sizing.narrow, listed)),
    };
    let white_is_heavy = class.heavy() == Color::White;
    let (c_tile, d_tile) = if white_is_heavy {
        (wide, narrow)
    } else {
        (narrow, wide)
    };
    let c = longest_tile(lengths.c, c_tile);
    let d = longest_tile(lengths.d, d_tile);

    // The necklaces A are limited by the size of the heavy color's sliced half.
    let (most_placements, most_a) = match class.sliding {
        Sliding::None => (sizing.sliced_placements.unslid, sizing.most_a.unslid),
        Sliding::ByTwo => (sizing.sliced_placements.slid, sizing.most_a.by_two),
        Sliding::ByOne => (sizing.sliced_placements.slid, sizing.most_a.by_one),
    };
    let sliced_columns = if white_is_heavy { c } else { d };
    let by_placements = most_placements / longer / sliced_columns;
    let by_groups = sizing.sliced_groups / c.max(d);
    let a = (by_placements.min(by_groups) / rotations.pow(2)).clamp(1, most_a);

    // The necklaces B are limited by the unit's time.
    let arrangements = rotations.pow(2) * class.parities().count();
    let terms_per_b = (a * c * d) as u64 * arrangements.pow(2) as u64;
    let few_pairs_fit = 100 * heavy > 60 * size;
    let billions = if few_pairs_fit {
        sizing.work.very_heavy
    } else {
        sizing.work.usual
    };
    let work = billions * 1_000_000_000;
    let b = (work / terms_per_b / longer as u64).clamp(1, 512) as usize;
    UnitLimits {
        a,
        b,
        c: c_tile,
        d: d_tile,
    }
}

/// The longest tile when a list of `len` necklaces is cut evenly into tiles of at most `limit`.
fn longest_tile(len: usize, limit: usize) -> usize {
    let tiles = len.div_ceil(limit).max(1);
    len.div_ceil(tiles).max(1)
}
