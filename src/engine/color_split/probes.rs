//! Tests of the method at any size, where no count could be finished to test it.

use super::numbering::bound::{self, can_fit};
use super::numbering::lines::{COLORS, Color, Parity, Set};
use super::numbering::terms::{Class, Necklace, Rivals, SCALE, Sliding, Terms};
use super::numbering::{Family, Numbering};
use super::scope::{Quarter, Scope, Side};
use super::shapes::Lines;
use super::spares::Spares;
use super::unit::{Join, OpenUnit};
use crate::board::{Board, bits, low_bits, mirror};
use crate::engine::{Probe, Stop};
use crate::position::Open;
use crate::simd::Backend;
use std::collections::{BTreeMap, BTreeSet};

/// Gives each set a made-up value that the symmetries and slides keep, and each term the product of
/// its four. Over all terms those add up to a sum that factors, and so must the units' weighted ones.
/// It all wraps around at 2^64.
pub(super) fn weights(numbering: &Numbering, open: &Open, stop: &Stop) -> Option<Probe> {
    let size = open.size();
    if size == 0 || Board::new(size).is_ok_and(|empty| Open::of(&empty) != *open) {
        return Some(Probe::NotApplicable);
    }
    // By the heavy color's queens, since on an even board one color stands for both.
    let mut sums = BTreeMap::<usize, [u64; 2]>::new();
    for white_queens in (size % 2..=size).step_by(2) {
        let class = Class { size, white_queens, sliding: Sliding::None, parity: Parity::Even };
        let (heavy, is_own) = (class.queens(class.heavy()), |family: &&Family| {
            family.unit(0).class.white_queens == white_queens
        });
        let families: Vec<&Family> = numbering.families.iter().filter(is_own).collect();
        let slides =
            numbering.families.iter().map(|family| family.unit(0).class).any(|other| {
                other.queens(other.heavy()) == heavy && other.sliding != Sliding::None
            });
        if can_fit(size, heavy) {
            let values = made_up_values(class, slides);
            let [even, odd] = values
                .each_ref()
                .map(|values| values.iter().fold(0, |sum: u64, &value| sum.wrapping_add(value)));
            let [expected, found] = sums.entry(heavy).or_default();
            *expected = expected
                .wrapping_add(even.wrapping_mul(odd).wrapping_pow(2).wrapping_mul(SCALE.into()));
            for family in families {
                stop.check()?;
                *found = found.wrapping_add(weighted_sum(family, &values));
            }
        }
    }
    Some(match sums.into_iter().find(|(_, [expected, found])| expected != found) {
        Some((heavy, _)) => Probe::Differed(format!(
            "the terms with {heavy} queens on one color are weighted wrongly"
        )),
        None => Probe::Agreed,
    })
}

/// For each parity, the value of each set. It is 0 for those of other classes, and unless the class
/// `slides`, for those that the bound rules out.
fn made_up_values(class: Class, slides: bool) -> [Vec<u64>; 2] {
    let Class { size, white_queens, .. } = class;
    let list = |parity: Parity| -> Vec<Necklace> {
        parity.sets(size, white_queens).map(|set| Necklace { set, weight: 1, rank: 0 }).collect()
    };
    let (mut a, b) = (list(Parity::Even), list(Parity::Odd));
    let (c, is_odd) = (a.clone(), size % 2 == 1);
    // On an odd board, a plan keeps a set B only if it passes with a leading A.
    a.retain(|a| !is_odd || a.set <= mirror(a.set, Parity::Even.count(size)));
    let all = Terms { class, a, d: b.clone(), b, c };
    let kept = if slides { all } else { bound::trim(all) };
    [(Parity::Even, kept.c), (Parity::Odd, kept.b)].map(|(parity, list)| {
        let lines = parity.count(size);
        let sets: BTreeSet<Set> = list.iter().map(|necklace| necklace.set).collect();
        let mut values = vec![0; 1 << lines];
        for &set in sets.iter().filter(|&&set| !is_odd || sets.contains(&mirror(set, lines))) {
            let swapped = if is_odd { set } else { set ^ low_bits(lines) };
            let forms = [set, mirror(set, lines), swapped, mirror(swapped, lines)];
            let turned =
                |form: Set, by: usize| (form << by | form >> (lines - by)) & low_bits(lines);
            let turns = if slides { 0..lines } else { 0..1 };
            let least = turns.flat_map(|by| forms.map(|form| turned(form, by))).fold(set, Set::min);
            values[set as usize] =
                fastrand::Rng::with_seed(u64::from(least) << 8 | lines as u64).u64(..) | 1;
        }
        values
    })
}

/// Over a family's units, which have every mix of its hands and its two kinds of tile.
fn weighted_sum(family: &Family, values: &[Vec<u64>; 2]) -> u64 {
    let (first, [hands, c_tiles, d_tiles]) = (family.unit(0), family.cuts);
    let (class, parity) = (first.class, first.class.parity);
    let value = |parity: Parity, necklace: &Necklace| {
        let sets = class.rotations(parity, necklace.set);
        sets.fold(0, |sum: u64, set| sum.wrapping_add(values[parity as usize][set as usize]))
    };
    let by_rivals = |parity, necklaces: &mut dyn Iterator<Item = &Necklace>| {
        let mut sums = BTreeMap::<Rivals, u64>::new();
        for necklace in necklaces {
            let sum = sums.entry(Rivals::new(*necklace, first.a)).or_default();
            *sum = sum.wrapping_add(value(parity, necklace));
        }
        sums
    };
    let b = by_rivals(
        parity.other(),
        &mut (0..hands).flat_map(|hand| family.unit(hand * c_tiles * d_tiles).b),
    );
    let c = by_rivals(parity, &mut (0..c_tiles).flat_map(|tile| family.unit(tile * d_tiles).c));
    let d = by_rivals(parity.other(), &mut (0..d_tiles).flat_map(|tile| family.unit(tile).d));
    let mut total = 0_u64;
    for ((b, of_b), (c, of_c)) in b.iter().flat_map(|b| c.iter().map(move |c| (b, c))) {
        for (a, (d, of_d)) in first.a.iter().flat_map(|a| d.iter().map(move |d| (a, d))) {
            let factors =
                [value(parity, a), *of_b, *of_c, *of_d, b.and(*c).and(*d).weight(*a).into()];
            total = total.wrapping_add(factors.into_iter().fold(1, u64::wrapping_mul));
        }
    }
    total.wrapping_mul(class.parities().count().pow(2) as u64)
}

/// Draws a term of some unit, and a color. It finds that tally as the engine does, by sliding and
/// joining, and again by a plain search where the term has it.
pub(super) fn tally(
    numbering: &Numbering,
    open: &Open,
    seed: u64,
    backend: Backend,
    stop: &Stop,
) -> Option<Probe> {
    if numbering.units == 0 {
        return Some(Probe::NotApplicable);
    }
    let mut random = fastrand::Rng::with_seed(seed);
    let terms = numbering.unit(random.u64(..numbering.units)).terms();
    let color = COLORS[random.usize(..2)];
    let (by_join, by_search, [rows, columns]) =
        both_tallies(open, terms, color, &mut random, backend, stop)?;
    Some(match by_join == by_search {
        true => Probe::Agreed,
        false => Probe::Differed(format!(
            "the join finds {by_join} ways to place a color on rows {rows:#x} and columns {columns:#x}, but a plain search finds {by_search}"
        )),
    })
}

/// A color's tally in a random one of `terms`, by the join and by a plain search, and its rows and columns.
pub(super) fn both_tallies(
    open: &Open,
    terms: Terms,
    color: Color,
    random: &mut fastrand::Rng,
    backend: Backend,
    stop: &Stop,
) -> Option<(u64, u64, [u32; 2])> {
    let class = terms.class;
    // With equal ranks none is outranked, so the join leaves out only what the bound rules out.
    let [a, b, c, d] =
        terms.lists().map(|list| Necklace { rank: 0, ..list[random.usize(..list.len())] });
    let mut lay = |[front, back]: [Necklace; 2]| {
        let parities: Vec<Parity> = class.parities().collect();
        let parity = parities[random.usize(..parities.len())];
        let mut any = |parity, white: Necklace| {
            let sets: Vec<Set> = class.rotations(parity, white.set).collect();
            color.share(class.size, parity, sets[random.usize(..sets.len())])
        };
        Lines { parity, sliced: any(parity, front), listed: any(parity.other(), back) }
    };
    let (rows, mut columns) = (lay([a, b]), lay([c, d]));
    if color == Color::Black {
        columns = Lines {
            parity: columns.parity.other(),
            sliced: columns.listed,
            listed: columns.sliced,
        };
    }
    let (terms, spares) =
        (Terms { class, a: vec![a], b: vec![b], c: vec![c], d: vec![d] }, Spares::default());
    let unit =
        OpenUnit::new(Scope::new(*open, terms).with_whole_light_color(), &spares, backend, stop);
    let row_shape = unit.scope.rows.of[color as usize].find(rows);
    let column_shape = unit.scope.columns.of[color as usize].find(columns);
    let quarter = Quarter { color, row_grid: row_shape.grid, column_grid: column_shape.grid };
    let group =
        row_shape.sliced * unit.scope.sets(quarter, Side::Sliced)[1].len() + column_shape.sliced;
    let quarter = unit.index_of(quarter);
    unit.prepare(quarter)?;
    let is_wanted = |join: &&Join| (join.quarter, join.rows) == (quarter, row_shape.listed);
    // As in a count, the placements are listed for the first join of the task.
    let (first, wanted) = unit
        .listings()
        .find_map(|joins| Some((joins[0], *joins.iter().find(is_wanted)?)))
        .expect("each shape has a join");
    let (tallies, _) = unit.join(wanted, &mut unit.list(first)?)?;
    let on_board = |parity: Parity, set| parity.lines(set).map(|line| 1 << line).sum::<u32>();
    let halves = |lines: Lines| {
        [on_board(lines.parity, lines.sliced), on_board(lines.parity.other(), lines.listed)]
    };
    let (rows, columns) = (halves(rows), halves(columns));
    let squares = (0..2)
        .flat_map(|half| bits(rows[half]).map(move |row| (row, columns[half] & open.rows()[row])));
    let by_search = plain_search(&squares.collect::<Vec<_>>(), [0; 3], stop)?;
    Some((
        tallies.get(group, column_shape.listed),
        by_search,
        [rows[0] | rows[1], columns[0] | columns[1]],
    ))
}

/// The ways to put a queen in each row, on one of its squares, beside those that have `taken` these
/// columns, sums and differences.
pub(super) fn plain_search(rows: &[(usize, u32)], taken: [u64; 3], stop: &Stop) -> Option<u64> {
    let Some((&(row, squares), rows)) = rows.split_first() else { return Some(1) };
    stop.check()?;
    let [columns, sums, differences] = taken;
    let attacked = (columns | sums >> row | differences >> (31 - row)) as u32;
    let with_queen = |column: usize| {
        let taken = [
            columns | 1 << column,
            sums | 1 << (column + row),
            differences | 1 << (column + 31 - row),
        ];
        plain_search(rows, taken, stop)
    };
    bits(squares & !attacked).map(with_queen).sum()
}
