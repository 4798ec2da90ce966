//! The weights and the bounds, which an audit shares with the count and so cannot check.

use super::{board_lines, plain_search};
use crate::board::{low_bits, mirror};
use crate::engine::color_split::bound::{Bound, can_fit};
use crate::engine::color_split::lines::{Color, Parity, Set, Terms};
use crate::engine::color_split::symmetry::{Order, SCALE, Symmetry};
use std::collections::{BTreeMap, BTreeSet};

/// Every term with `white` white queens.
fn all_terms(size: usize, white: usize) -> Terms {
    let even = Parity::Even.sets(size, white.div_ceil(2));
    let odd = Parity::Odd.sets(size, white / 2);
    Terms { even_rows: even.clone(), odd_rows: odd.clone(), even_columns: even, odd_columns: odd }
}

fn each(terms: &Terms) -> Vec<[Set; 4]> {
    let pairs = |even: &[Set], odd: &[Set]| -> Vec<[Set; 2]> {
        even.iter().flat_map(|&even| odd.iter().map(move |&odd| [even, odd])).collect()
    };
    let columns = pairs(&terms.even_columns, &terms.odd_columns);
    let with_columns = |[a, b]: [Set; 2]| columns.iter().map(move |&[c, d]| [a, b, c, d]);
    pairs(&terms.even_rows, &terms.odd_rows).into_iter().flat_map(with_columns).collect()
}

/// White's rows and columns.
fn on_board([a, b, c, d]: [Set; 4]) -> [u32; 2] {
    [(a, b), (c, d)]
        .map(|(even, odd)| board_lines(Parity::Even, even) | board_lines(Parity::Odd, odd))
}

/// All that flipping the rows and transposing make of white's rows and columns.
fn images(size: usize, term: [u32; 2]) -> BTreeSet<[u32; 2]> {
    // On an even board a flip turns white squares black, so white gets the other lines.
    let swap = if size.is_multiple_of(2) { low_bits(size) } else { 0 };
    let flip = |[rows, columns]: [u32; 2]| [mirror(rows, size) ^ swap, columns ^ swap];
    let moves = (0..8).scan(term, |term, turn| {
        *term = if turn % 2 == 0 { flip(*term) } else { [term[1], term[0]] };
        Some(*term)
    });
    moves.collect()
}

fn value(size: usize, [rows, columns]: [u32; 2]) -> u128 {
    let all = low_bits(size);
    plain_search(Color::White, rows, columns)
        * plain_search(Color::Black, rows ^ all, columns ^ all)
}

#[test]
fn the_images_of_a_term_have_its_value() {
    for size in [8, 9] {
        let terms = (size % 2..=size).step_by(2).flat_map(|white| each(&all_terms(size, white)));
        let mut total = 0;
        for term in terms.map(on_board) {
            total += value(size, term);
            assert!(
                images(size, term).iter().all(|&image| value(size, image) == value(size, term))
            );
        }
        assert_eq!(total, [92, 352][size - 8]);
    }
}

#[test]
fn the_weights_of_a_term_and_its_images_add_up_to_their_number() {
    for (size, order) in (0..=11).flat_map(|size| [(size, Order::Mask), (size, Order::Spread)]) {
        let symmetry = Symmetry { size, order };
        let mut weights: BTreeMap<BTreeSet<[u32; 2]>, u32> = BTreeMap::new();
        for white in (size % 2..=size).step_by(2) {
            let may_count = symmetry.sets(Parity::Even, white.div_ceil(2));
            for term @ [a, b, c, d] in each(&all_terms(size, white)) {
                let [own, even] = [a, c].map(|set| symmetry.rank(Parity::Even, set));
                let others = [symmetry.rank(Parity::Odd, b), even, symmetry.rank(Parity::Odd, d)];
                let is_counted = symmetry.leads(a)
                    && may_count.contains(&c)
                    && others.iter().all(|&other| other >= own);
                let ties = others.iter().filter(|&&other| other == own).count();
                *weights.entry(images(size, on_board(term))).or_default() +=
                    if is_counted { symmetry.weight(own, even, ties) } else { 0 };
            }
        }
        for (images, weight) in weights {
            assert_eq!(weight, SCALE * images.len() as u32, "n = {size}, {order:?}, {images:?}");
        }
    }
}

#[test]
fn the_bounds_drop_only_terms_whose_heavy_color_has_no_placement() {
    let (mut dropped, mut barely_kept) = (0, 0);
    for size in 1..=14 {
        let is_uneven = |&white: &usize| size < 11 || white.abs_diff(size - white) > 3;
        for white in (size % 2..=size).step_by(2).filter(is_uneven) {
            let (heavy, bound) = (Color::heavy(size, white), Bound::new(size, white));
            let all = all_terms(size, white);
            let kept = bound.trim(&all);
            for term @ [a, b, c, d] in each(&all) {
                let flip = if heavy == Color::White { 0 } else { low_bits(size) };
                let [rows, columns] = on_board(term).map(|lines| lines ^ flip);
                let spreads = (bound.spread(a, b), bound.spread(c, d));
                let is_allowed = bound.allows(spreads.0, spreads.1);
                if plain_search(heavy, rows, columns) > 0 {
                    assert!(is_allowed && can_fit(size, heavy.queens(size, white)), "n = {size}");
                    barely_kept +=
                        usize::from(white > 3 && !bound.allows(spreads.0.max(1) - 1, spreads.1));
                }
                let lists =
                    [&kept.even_rows, &kept.odd_rows, &kept.even_columns, &kept.odd_columns];
                assert!(
                    !is_allowed || lists.iter().zip(term).all(|(sets, set)| sets.contains(&set))
                );
                dropped += usize::from(!is_allowed);
            }
        }
    }
    assert!(dropped > 1000 && barely_kept > 0, "{dropped} dropped, {barely_kept} barely kept");
}

#[test]
fn no_half_needs_more_than_seven_tables() {
    assert!((0..=32).all(|size| (26..=size).all(|queens| !can_fit(size, queens))));
}
