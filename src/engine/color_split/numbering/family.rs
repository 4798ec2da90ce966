//! Cutting terms into units, for every plan version.
//!
//! A family takes a few necklaces A. Its necklaces B are dealt into hands, like cards, and its C
//! and D are cut into runs, called tiles. One hand with a tile of C and a tile of D is a unit.

use super::terms::{Class, Necklace, Terms};
use std::ops::Range;
use std::sync::Arc;

/// The most necklaces of each list in one unit.
#[derive(Clone, Copy)]
pub struct UnitLimits {
    pub a: usize,
    pub b: usize,
    pub c: usize,
    pub d: usize,
}

/// How many necklaces B, C and D a family has.
#[derive(Clone, Copy)]
pub struct ListLengths {
    pub b: usize,
    pub c: usize,
    pub d: usize,
}

/// The units with the same necklaces A. Their other necklaces are those that rank no lower.
pub struct UnitFamily {
    /// The whole lists, which many families may share.
    terms: Arc<Terms>,
    /// The family's part of the list A.
    a: Range<usize>,
    /// Where B, C and D start in their lists.
    firsts: [usize; 3],
    /// Into how many hands B is dealt, and into how many tiles C and D are cut.
    pub cuts: [u64; 3],
}

/// A unit's necklaces, without the cost of copying them.
#[derive(Clone)]
pub struct Unit<'a> {
    pub class: Class,
    pub a: &'a [Necklace],
    pub b: std::iter::StepBy<std::slice::Iter<'a, Necklace>>,
    pub c: &'a [Necklace],
    pub d: &'a [Necklace],
}

impl Unit<'_> {
    pub fn terms(self) -> Terms {
        let Self { class, a, b, c, d } = self;
        Terms {
            class,
            a: a.into(),
            b: b.copied().collect(),
            c: c.into(),
            d: d.into(),
        }
    }
}

/// The families of `terms`. A family's `limits` follow from the lengths of its lists B, C and D.
pub fn families(terms: Terms, limits: impl Fn(ListLengths) -> UnitLimits) -> Vec<UnitFamily> {
    let terms = Arc::new(terms);
    let mut families = Vec::new();
    let mut next = 0;
    while !terms.is_empty() && next < terms.a.len() {
        let lowest = terms.a[next].rank;
        let outranked = |list: &Vec<Necklace>| list.partition_point(|each| each.rank < lowest);
        let firsts = [&terms.b, &terms.c, &terms.d].map(outranked);
        let [first_b, first_c, first_d] = firsts;
        let lengths = ListLengths {
            b: terms.b.len() - first_b,
            c: terms.c.len() - first_c,
            d: terms.d.len() - first_d,
        };
        let limits = limits(lengths);
        let a = next..terms.a.len().min(next + limits.a);
        next = a.end;
        let cuts = [
            lengths.b.div_ceil(limits.b),
            lengths.c.div_ceil(limits.c),
            lengths.d.div_ceil(limits.d),
        ];
        families.push(UnitFamily {
            terms: Arc::clone(&terms),
            a,
            firsts,
            cuts: cuts.map(|cuts| cuts as u64),
        });
    }
    families.retain(|family| family.units() > 0);
    families
}

impl UnitFamily {
    pub fn class(&self) -> Class {
        self.terms.class
    }

    pub fn units(&self) -> u64 {
        self.cuts.iter().product()
    }

    /// A unit with the family's longest hand and tiles: the first hand, and the last tiles.
    pub fn largest_unit(&self) -> Unit<'_> {
        let [_, c_tiles, d_tiles] = self.cuts;
        self.unit(c_tiles * d_tiles - 1)
    }

    /// One of the family's units. Each list is as long as in the first unit, give or take one.
    pub fn unit(&self, index: u64) -> Unit<'_> {
        fn tile(list: &[Necklace], index: u64, tiles: u64) -> &[Necklace] {
            let start = |index: u64| (list.len() as u64 * index / tiles) as usize;
            &list[start(index)..start(index + 1)]
        }
        let Self {
            terms,
            firsts: [b, c, d],
            cuts: [hands, c_tiles, d_tiles],
            ..
        } = self;
        let hand = (index / d_tiles / c_tiles) as usize;
        Unit {
            class: terms.class,
            a: &terms.a[self.a.clone()],
            // The necklaces are dealt like cards, so that a family's hands take about equally long.
            b: terms.b[b + hand..].iter().step_by(*hands as usize),
            c: tile(&terms.c[*c..], index / d_tiles % c_tiles, *c_tiles),
            d: tile(&terms.d[*d..], index % d_tiles, *d_tiles),
        }
    }
}
