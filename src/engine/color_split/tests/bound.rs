use super::{board_lines, class, plain_search};
use crate::board::low_bits;
use crate::engine::color_split::numbering::bound::{self, Bound, Moments, can_fit};
use crate::engine::color_split::numbering::lines::{Color, Parity, Set};
use crate::engine::color_split::numbering::sets::all_terms;
use crate::engine::color_split::numbering::terms::Necklace;

/// Every term with `white` white queens, with the even sets first.
fn each(size: usize, white: usize) -> Vec<[Set; 4]> {
    let sets = |parity: Parity| parity.sets(size, white);
    let pairs: Vec<[Set; 2]> = sets(Parity::Even)
        .flat_map(|even| sets(Parity::Odd).map(move |odd| [even, odd]))
        .collect();
    pairs
        .iter()
        .flat_map(|&[a, b]| pairs.iter().map(move |&[c, d]| [a, b, c, d]))
        .collect()
}

/// White's rows and columns.
fn on_board([a, b, c, d]: [Set; 4]) -> [u32; 2] {
    [(a, b), (c, d)]
        .map(|(even, odd)| board_lines(Parity::Even, even) | board_lines(Parity::Odd, odd))
}

#[test]
fn the_bounds_drop_only_terms_whose_heavy_color_has_no_placement() {
    let (mut dropped, mut barely_kept) = (0, 0);
    for size in 1..=14 {
        let is_uneven = |&white: &usize| size < 11 || white.abs_diff(size - white) > 3;
        for white in (size % 2..=size).step_by(2).filter(is_uneven) {
            let heavy = Color::heavy(size, white);
            let bound = Bound {
                queens: heavy.queens(size, white),
            };
            let moments = |parity, set| Moments::of(parity, heavy.share(size, parity, set));
            let spread =
                |even, odd| bound.spread(moments(Parity::Even, even), moments(Parity::Odd, odd));
            let kept = bound::trim(all_terms(class(size, white)));
            for term @ [a, b, c, d] in each(size, white) {
                let flip = if heavy == Color::White {
                    0
                } else {
                    low_bits(size)
                };
                let [rows, columns] = on_board(term).map(|lines| lines ^ flip);
                let spreads = (spread(a, b), spread(c, d));
                let is_allowed = bound.allows(spreads.0, spreads.1);
                if plain_search(heavy, rows, columns) > 0 {
                    assert!(
                        is_allowed && can_fit(size, heavy.queens(size, white)),
                        "n = {size}"
                    );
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
    assert!(
        dropped > 1000 && barely_kept > 0,
        "{dropped} dropped, {barely_kept} barely kept"
    );
}

#[test]
fn no_half_needs_more_than_seven_tables() {
    assert!((0..=32).all(|size| (26..=size).all(|queens| !can_fit(size, queens))));
}
