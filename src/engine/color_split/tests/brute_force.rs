//! The weights and the bounds, which an audit shares with the count and so cannot check.

use super::{board_lines, class, plain_search};
use crate::board::{low_bits, mirror};
use crate::engine::color_split::numbering::bound::{self, Bound, Moments, can_fit};
use crate::engine::color_split::numbering::lines::{Color, Parity, Set};
use crate::engine::color_split::numbering::terms::{Class, Necklace, Rivals, SCALE, Terms};
use crate::engine::color_split::numbering::{Order, all_terms, symmetric_terms};
use std::collections::{BTreeMap, BTreeSet};

fn mixes(terms: &Terms) -> Vec<[Necklace; 4]> {
    let pairs = |front: &[Necklace], back: &[Necklace]| -> Vec<[Necklace; 2]> {
        front.iter().flat_map(|&front| back.iter().map(move |&back| [front, back])).collect()
    };
    let columns = pairs(&terms.c, &terms.d);
    let with_columns = |[a, b]: [Necklace; 2]| columns.iter().map(move |&[c, d]| [a, b, c, d]);
    pairs(&terms.a, &terms.b).into_iter().flat_map(with_columns).collect()
}

/// Every term with `white` white queens, with the even sets first.
fn each(size: usize, white: usize) -> Vec<[Set; 4]> {
    let terms = mixes(&all_terms(class(size, white)));
    terms.into_iter().map(|term| term.map(|necklace| necklace.set)).collect()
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
        let terms = (size % 2..=size).step_by(2).flat_map(|white| each(size, white));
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
    let schemes =
        [(Order::Mask, Parity::Even), (Order::Spread, Parity::Even), (Order::Spread, Parity::Odd)];
    for (size, (order, parity)) in (1..=11).flat_map(|size| schemes.map(|scheme| (size, scheme))) {
        let mut weights: BTreeMap<BTreeSet<[u32; 2]>, u32> = BTreeMap::new();
        for white in (size % 2..=size).step_by(2) {
            each(size, white)
                .into_iter()
                .for_each(|term| _ = weights.insert(images(size, on_board(term)), 0));
        }
        for white in (size % 2..=size).step_by(2) {
            let terms = symmetric_terms(Class { parity, ..class(size, white) }, order);
            for [a, b, c, d] in mixes(&terms) {
                let term = if parity == Parity::Even { [a, b, c, d] } else { [b, a, d, c] };
                let rivals = [b, c, d].map(|rival| Rivals::new(rival, &terms.a));
                *weights
                    .get_mut(&images(size, on_board(term.map(|necklace| necklace.set))))
                    .unwrap() += rivals[0].and(rivals[1]).and(rivals[2]).weight(a);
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
            let heavy = Color::heavy(size, white);
            let bound = Bound { queens: heavy.queens(size, white) };
            let moments = |parity, set| Moments::of(parity, heavy.share(size, parity, set));
            let spread =
                |even, odd| bound.spread(moments(Parity::Even, even), moments(Parity::Odd, odd));
            let kept = bound::trim(all_terms(class(size, white)));
            for term @ [a, b, c, d] in each(size, white) {
                let flip = if heavy == Color::White { 0 } else { low_bits(size) };
                let [rows, columns] = on_board(term).map(|lines| lines ^ flip);
                let spreads = (spread(a, b), spread(c, d));
                let is_allowed = bound.allows(spreads.0, spreads.1);
                if plain_search(heavy, rows, columns) > 0 {
                    assert!(is_allowed && can_fit(size, heavy.queens(size, white)), "n = {size}");
                    barely_kept +=
                        usize::from(white > 3 && !bound.allows(spreads.0.max(1) - 1, spreads.1));
                }
                let has =
                    |(list, set): (&&[Necklace], Set)| list.iter().any(|each| each.set == set);
                assert!(!is_allowed || kept.lists().iter().zip(term).all(has));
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
