//! Plan versions 3 and 4: necklaces, in each class where sliding pays. They differ only in their
//! `sizing`.

use super::family::{self, Family, Limits};
use super::lines::{Color, Parity};
use super::sets::Order;
use super::sizing::{Sizing, Tile};
use super::terms::{Class, Sliding};
use super::{bound, group_len, necklaces, sets};

/// Fewer necklaces than this are not worth a tile of their own.
const SMALLEST_TILE: usize = 8;

pub fn families(class: Class, sizing: &Sizing) -> Vec<Family> {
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
        .flat_map(|terms| family::families(terms, |lens| limits(class, sizing, lens)))
        .collect()
}

fn sliding(class: Class, sizing: &Sizing) -> Sliding {
    match 100 * class.queens(class.heavy()) / class.size < sizing.slides_below {
        false => Sliding::None,
        true if class.size.is_multiple_of(2) => Sliding::ByOne,
        true => Sliding::ByTwo,
    }
}

fn parity(class: Class, sizing: &Sizing) -> Parity {
    let is_level = (50..sizing.odd_rows_below).contains(&(100 * class.white_queens / class.size));
    if class.size % 2 == 1 && class.size > 18 && is_level {
        Parity::Odd
    } else {
        Parity::Even
    }
}

/// The limits for a family with so many necklaces B, C and D.
fn limits(class: Class, sizing: &Sizing, [_, c, d]: [usize; 3]) -> Limits {
    let (size, heavy) = (class.size, class.queens(class.heavy()));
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
    let is_white = class.heavy() == Color::White;
    let tiles = if is_white {
        [wide, narrow]
    } else {
        [narrow, wide]
    };
    let [c, d] = [(c, tiles[0]), (d, tiles[1])]
        .map(|(len, tile)| len.div_ceil(len.div_ceil(tile).max(1)).max(1));
    let by_placements = sizing.sliced_placements[usize::from(class.sliding != Sliding::None)]
        / longer
        / if is_white { c } else { d };
    let a = (by_placements.min(sizing.sliced_groups / c.max(d)) / rotations.pow(2))
        .clamp(1, sizing.most_a[class.sliding as usize]);
    let terms = (a * c * d) as u64 * (rotations.pow(2) * class.parities().count()).pow(2) as u64;
    let work = sizing.work[usize::from(100 * heavy > 60 * size)] * 1_000_000_000;
    let b = (work / terms / longer as u64).clamp(1, 512) as usize;
    Limits {
        a,
        b,
        c: tiles[0],
        d: tiles[1],
    }
}
