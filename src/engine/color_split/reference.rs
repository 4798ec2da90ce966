//! The whole method, plainly. Read this first: the rest of the folder finds the same sums, faster.
//! It imports nothing of the engine, and tests hold the two together.
//!
//! There are three counts, and each adds one idea: [`by_splitting`], [`by_symmetry`] and
//! [`by_sliding`]. Each gives the solutions of an n×n board that have `heavy` queens on one color,
//! and no more than that on the other. `docs/internals/color-split.md` has pictures and examples.

use std::collections::{BTreeSet, HashMap};

// 1. The split. Queens on different colors never share a diagonal. So once it is settled which rows
// and columns each color has, any way to place the one goes with any way to place the other.

/// Some of the lines (rows, or columns) of one parity, as a string of `len` bits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Set {
    bits: u32,
    len: usize,
}

/// White's even rows A, odd rows B, even columns C and odd columns D. Black has the other lines.
type Term = [Set; 4];

/// Some rows or columns, where bit i is line i of the board.
type LineMask = u32;

/// Where a color's queens go. It has two halves: `rows[0]` with `columns[0]`, and `rows[1]` with
/// `columns[1]`. Their rows differ in parity, and so do their columns.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Color {
    pub rows: [LineMask; 2],
    pub columns: [LineMask; 2],
}

pub fn by_splitting(n: usize, heavy: usize) -> u64 {
    terms(n, heavy).into_iter().map(value).sum()
}

/// The solutions in which white has just the lines of this term.
fn value(term: Term) -> u64 {
    let [white, black] = colors(term, 0, 0);
    tally(white) * tally(black)
}

/// Lays a term on the board, with A on the rows of parity `p`, and C on the columns of parity `q`.
fn colors([a, b, c, d]: Term, p: usize, q: usize) -> [Color; 2] {
    let one = Color {
        rows: [a.on(p), b.on(1 - p)],
        columns: [c.on(q), d.on(1 - q)],
    };
    let [a, b, c, d] = [a, b, c, d].map(Set::complement);
    let other = Color {
        rows: [a.on(p), b.on(1 - p)],
        columns: [d.on(1 - q), c.on(q)],
    };
    [one, other]
}

/// The ways to place a color, by a join. Its halves share no row or column, so a placement of one
/// fits a placement of the other unless they share a diagonal.
///
/// Nearly all the time goes here. The engine's `join` counts the same pairs, for thousands of
/// tallies at once: it tests a listed placement against 512 sliced ones in a step, and it skips the
/// step if all 512 take one of that placement's diagonals.
pub fn tally(Color { rows, columns }: Color) -> u64 {
    let sliced = placements(rows[0], columns[0]);
    let listed = placements(rows[1], columns[1]);
    let hits = |one: &u128| listed.iter().filter(|&other| one & other == 0).count() as u64;
    sliced.iter().map(hits).sum()
}

/// Each way to put a queen in each of the rows and columns, as a mask of the diagonals that it takes.
fn placements(rows: LineMask, columns: LineMask) -> Vec<u128> {
    let Some(row) = ones(rows).next() else {
        return vec![0];
    };
    let mut found = Vec::new();
    for column in ones(columns) {
        // Bits 0 to 62 are for the sums of row and column, and 64 to 126 for their differences.
        let queen = 1 << (row + column) | 1 << (95 + row - column);
        let rest = placements(rows ^ 1 << row, columns ^ 1 << column);
        found.extend(
            rest.iter()
                .filter(|&rest| rest & queen == 0)
                .map(|rest| rest | queen),
        );
    }
    found
}

/// All the terms. Each half needs as many rows as columns. So white has as many odd lines as even ones, or one
/// fewer on an odd board.
fn terms(n: usize, heavy: usize) -> Vec<Term> {
    let sets = |len: usize, lines: usize| -> Vec<Set> {
        let masks = (0..1_u32 << len).filter(|bits| bits.count_ones() as usize == lines);
        masks.map(|bits| Set { bits, len }).collect()
    };
    let with_white_queens = |white: usize| {
        let even = sets(n.div_ceil(2), white.div_ceil(2));
        let odd = sets(n / 2, white / 2);
        cartesian_product([even.clone(), odd.clone(), even, odd])
    };
    let whites = (n % 2..=n)
        .step_by(2)
        .filter(|&white| white.max(n - white) == heavy);
    whites.flat_map(with_white_queens).collect()
}

// 2. Symmetry. Turning or flipping the board makes an image of a term, which has the same value.
// So only the images with the least A are counted, and they share the weight of all.

/// Weights are this many times too large, so that three images can share one.
const SCALE: u64 = 12;

pub fn by_symmetry(n: usize, heavy: usize) -> u64 {
    let flip_rows = |[a, b, c, d]: Term| match n % 2 {
        // Even rows become odd, and white squares black. So white gets the lines that black had.
        0 => [b.mirrored(), a.mirrored(), c, d].map(Set::complement),
        _ => [a.mirrored(), b.mirrored(), c, d],
    };
    let weighted = |term| match weight(term, &eight_images(term, flip_rows)) {
        0 => 0,
        weight => weight * value(term),
    };
    terms(n, heavy).into_iter().map(weighted).sum::<u64>() / SCALE
}

/// Any order of the sets will do, and the engine has faster ones. Where a flip leaves A as it is,
/// the engine also uses that flip to leave out some B, C or D.
fn weight(term: Term, images: &[Term]) -> u64 {
    if images.iter().any(|image| image[0] < term[0]) {
        return 0;
    }
    let counted = images.iter().filter(|image| image[0] == term[0]).count();
    SCALE * images.len() as u64 / counted as u64
}

/// Flipping the rows and transposing, by turns, go through all the symmetries of a square.
fn eight_images(mut term: Term, flip_rows: impl Fn(Term) -> Term) -> Vec<Term> {
    let mut images = Vec::new();
    for _ in 0..4 {
        let [a, b, c, d] = flip_rows(term);
        term = [c, d, a, b];
        images.extend([[a, b, c, d], term]);
    }
    images
}

// 3. Sliding. Move all of a color's queens up a row, or left a column: no two come to share a
// diagonal, so the tally stays. It is enough to join shapes: colors that can slide no further.
//
// A table of all shapes would be too large. But sliding only rotates each set, as it moves a 0 from
// the front to the back. Call a set with all its rotations a necklace. Fix a necklace for each
// of A, B, C and D: their terms share their shapes, so one small table serves them all.

pub fn by_sliding(n: usize, heavy: usize) -> u64 {
    // Sliding by one line changes parities. An odd board has more even lines, so it slides by two.
    let (parities, step) = if n.is_multiple_of(2) { (2, 1) } else { (1, 2) };
    let least = |set: Set| set.necklace()[0];
    let flip_rows = |[a, b, c, d]: Term| [least(a.mirrored()), least(b.mirrored()), c, d];
    let mut total = 0;
    // A necklace goes by its least set, and is weighted as a set was.
    for four in terms(n, heavy) {
        if four.iter().any(|&set| set != least(set)) {
            continue;
        }
        let mut images = eight_images(four, flip_rows);
        if parities == 2 {
            // The halves can trade places too.
            images.extend(images.clone().into_iter().map(|[a, b, c, d]| [b, a, d, c]));
        }
        match weight(four, &images) {
            0 => {}
            weight => total += weight * value_of_necklaces(four, parities, step),
        }
    }
    // Each choice of parities has gone through all the terms once.
    total / SCALE / (parities * parities) as u64
}

/// The sum over all the ways to lay four necklaces on the board.
fn value_of_necklaces(four: Term, parities: usize, step: u32) -> u64 {
    let slid = |halves: [LineMask; 2]| {
        let first_line = (halves[0] | halves[1]).trailing_zeros();
        halves.map(|lines| lines.unbounded_shr(first_line / step * step))
    };
    let mut joined = HashMap::new();
    let mut look_up = |color: Color| {
        let shape = Color {
            rows: slid(color.rows),
            columns: slid(color.columns),
        };
        *joined.entry(shape).or_insert_with(|| tally(shape))
    };
    let mut sum = 0;
    for term in cartesian_product(four.map(Set::necklace)) {
        for p in 0..parities {
            for q in 0..parities {
                let [one, other] = colors(term, p, q);
                sum += look_up(one) * look_up(other);
            }
        }
    }
    sum
}

impl Set {
    /// The lines of this set, if it lies on those of this parity.
    fn on(self, parity: usize) -> LineMask {
        ones(self.bits).map(|bit| 1 << (2 * bit + parity)).sum()
    }

    fn complement(self) -> Self {
        Self {
            bits: self.bits ^ ((1 << self.len) - 1),
            ..self
        }
    }

    fn mirrored(self) -> Self {
        Self {
            bits: ones(self.bits).map(|bit| 1 << (self.len - 1 - bit)).sum(),
            ..self
        }
    }

    /// The rotations of this set, each once, least first.
    fn necklace(self) -> Vec<Self> {
        let rotated = |by| {
            ones(self.bits)
                .map(|bit| 1_u32 << ((bit + by) % self.len))
                .sum()
        };
        let all: BTreeSet<u32> = (0..=self.len).map(rotated).collect();
        all.into_iter().map(|bits| Self { bits, ..self }).collect()
    }
}

/// The positions of the set bits, lowest first.
fn ones(mask: u32) -> impl Iterator<Item = usize> {
    (0..32)
        .take_while(move |bit| mask >> bit != 0)
        .filter(move |bit| mask >> bit & 1 == 1)
}

/// Each way to take one set from each list.
fn cartesian_product([a, b, c, d]: [Vec<Set>; 4]) -> Vec<Term> {
    let mut all = Vec::new();
    for &a in &a {
        for &b in &b {
            for &c in &c {
                all.extend(d.iter().map(|&d| [a, b, c, d]));
            }
        }
    }
    all
}
