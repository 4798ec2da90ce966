//! Cutting terms into units.

use super::terms::{Class, Necklace, Terms};
use std::ops::Range;
use std::sync::Arc;

/// The most necklaces of each list in one unit.
#[derive(Clone, Copy)]
pub struct Limits {
    pub a: usize,
    pub b: usize,
    pub c: usize,
    pub d: usize,
}

/// The units with the same necklaces A. Their other necklaces are those that rank no lower.
pub struct Family {
    /// Many families may share these.
    terms: Arc<Terms>,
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
pub fn families(terms: Terms, limits: impl Fn([usize; 3]) -> Limits) -> Vec<Family> {
    let (terms, mut families, mut next) = (Arc::new(terms), Vec::new(), 0);
    while !terms.is_empty() && next < terms.a.len() {
        let (lowest, lists) = (terms.a[next].rank, [&terms.b, &terms.c, &terms.d]);
        let firsts = lists.map(|list| list.partition_point(|necklace| necklace.rank < lowest));
        let lens @ [b, c, d] = [0, 1, 2].map(|list| lists[list].len() - firsts[list]);
        let limits = limits(lens);
        let a = next..terms.a.len().min(next + limits.a);
        next = a.end;
        let cuts = [
            b.div_ceil(limits.b),
            c.div_ceil(limits.c),
            d.div_ceil(limits.d),
        ];
        families.push(Family {
            terms: Arc::clone(&terms),
            a,
            firsts,
            cuts: cuts.map(|cuts| cuts as u64),
        });
    }
    families.retain(|family| family.units() > 0);
    families
}

impl Family {
    pub fn units(&self) -> u64 {
        self.cuts.iter().product()
    }

    /// A unit with the family's longest hand and tiles: the first hand, and the last tiles.
    pub fn largest_unit(&self) -> Unit<'_> {
        let [_, c_tiles, d_tiles] = self.cuts;
        self.unit(c_tiles * d_tiles - 1)
    }

    /// All its units have as many necklaces as the first, or one more or less in a list.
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
            // Dealt out like cards, so that a family's hands take about equally long.
            b: terms.b[b + hand..].iter().step_by(*hands as usize),
            c: tile(&terms.c[*c..], index / d_tiles % c_tiles, *c_tiles),
            d: tile(&terms.d[*d..], index % d_tiles, *d_tiles),
        }
    }
}
