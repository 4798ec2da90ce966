//! The join and the products on all kernels, against the recount and against a plain search.

use super::{board_lines, class, count, empty, numbering, plain_search, with_context};
use crate::board::low_bits;
use crate::engine::color_split::checks::{recount, tally::TallyProbe};
use crate::engine::color_split::half::Half;
use crate::engine::color_split::join::{
    self, JoinBuffers, Listed, Members, Sliced, Strengths, Tallies,
};
use crate::engine::color_split::numbering::lines::{COLORS, Color, Parity, Set};
use crate::engine::color_split::numbering::sizing::{Sizing, Tile};
use crate::engine::color_split::numbering::terms::{LAST_RANK, Necklace, SCALE, Sliding, Terms};
use crate::engine::color_split::numbering::{Numbering, Unit, later_versions};
use crate::engine::color_split::placements::{Enumeration, Lattice};
use crate::engine::{Stop, Subtotal};
use crate::simd::Backend;

/// The sum that all kernels give, after checking that they take the same steps and that the
/// recount agrees.
pub(super) fn checked(terms: &Terms) -> u128 {
    let all: Vec<Subtotal> = Backend::all()
        .iter()
        .map(|&each| count(terms, each))
        .collect();
    assert!(all.iter().all(|found| *found == all[0]), "{all:?}");
    let stop = Stop::default();
    let again = recount::tasks(empty(terms.class.size), terms.clone(), &stop)
        .count_all()
        .unwrap();
    assert_eq!(all[0].sum, again.sum, "{:?}", terms.class);
    again.sum
}

/// Part of a random unit with `white` white queens, which has solutions.
fn slice_with_solutions(plan: &Numbering, white: usize, [c, d]: [usize; 2]) -> Terms {
    let units = plan.families.iter().map(|family| family.unit(0));
    let units: Vec<_> = units
        .filter(|unit| unit.class.white_queens == white)
        .collect();
    let mut random = fastrand::Rng::with_seed(white as u64);
    let mut slices = (0..2000).filter_map(|_| {
        let mut terms = random.choice(&units)?.clone().terms();
        for (list, len) in [
            (&mut terms.a, 1),
            (&mut terms.b, 1),
            (&mut terms.c, c),
            (&mut terms.d, d),
        ] {
            *list = random.choose_multiple(list.iter().copied(), len);
            list.sort_by_key(|necklace| necklace.rank);
        }
        let has_them = terms.c.len() == c && terms.d.len() == d;
        (has_them && count(&terms, Backend::all()[0]).sum > 0).then_some(terms)
    });
    slices.next().unwrap_or_else(|| panic!("{white} white"))
}

#[test]
fn kernels_agree_with_the_recount_unit_by_unit() {
    for plan in (0..=13).flat_map(|size| [1, 2, 3].map(|version| numbering(size, version))) {
        (0..plan.units).for_each(|unit| _ = checked(&plan.unit(unit).terms()));
    }
}

/// Small boards have only one necklace A in a family that slides by one, and few tiles.
#[test]
fn the_sizing_of_large_boards_gives_right_totals_when_scaled_down() {
    for (size, total) in [(14, 365_596), (15, 2_279_184), (16, 14_772_512)] {
        let tile = |sets| Tile {
            sets,
            placements: usize::MAX,
        };
        let (wide, narrow, level) = (tile(32), tile(16), tile(16));
        let sizing = Sizing {
            wide,
            narrow,
            level,
            sliced_groups: 512,
            ..Sizing::of(4, 28)
        };
        let plan = Numbering::of_classes(size, |class| later_versions::families(class, &sizing));
        let units: Vec<_> = (0..plan.units)
            .map(|unit| plan.unit(unit).terms())
            .collect();
        assert!(
            units
                .iter()
                .any(|unit| unit.class.sliding != Sliding::None && unit.a.len() > 1)
        );
        let sum: u128 = units
            .iter()
            .map(|unit| count(unit, Backend::all()[0]).sum)
            .sum();
        assert_eq!(sum, total * u128::from(SCALE));
    }
}

/// The first units of the families whose heavy color has the fewest queens, from `least` on.
fn lightest_units(plan: &Numbering, least: usize) -> Vec<Unit<'_>> {
    let units = || plan.families.iter().map(|family| family.unit(0));
    let queens = |unit: &Unit| unit.class.queens(unit.class.heavy());
    let fewest = units()
        .map(|unit| queens(&unit))
        .filter(|&each| each >= least)
        .min();
    units()
        .filter(|unit| Some(queens(unit)) == fewest)
        .collect()
}

/// Compares random tallies of a color with a plain search, until several were above 0.
fn check_random_tallies(units: &[Unit], color: Color, random: &mut fastrand::Rng) {
    const WANTED_ABOVE_ZERO: usize = 3;
    let class = units[0].class;
    let open = empty(class.size);
    let mut above_zero = 0;
    for _ in 0..200 {
        let terms = random.choice(units).unwrap().clone().terms();
        let tally = TallyProbe::draw(&terms, color, random);
        let by_join = with_context(Backend::all()[0], |context| tally.by_join(&open, context));
        let by_search = tally.by_search(&open, &Stop::default()).unwrap();
        assert_eq!(by_join, by_search, "{class:?}");
        above_zero += usize::from(by_join > 0);
        if above_zero == WANTED_ABOVE_ZERO {
            return;
        }
    }
    panic!("only {above_zero} tallies were above 0 in {class:?}");
}

#[test]
#[ignore = "slow"]
fn tallies_of_large_boards_equal_a_plain_search() {
    for size in 17..=32 {
        let plan = numbering(size, 4);
        let mut random = fastrand::Rng::with_seed(size as u64);
        // The most even mix is tallied in bulk, and a heavier color singly.
        for least in [size.div_ceil(2), size / 2 + 2] {
            for color in COLORS {
                check_random_tallies(&lightest_units(&plan, least), color, &mut random);
            }
        }
    }
}

#[test]
fn kernels_agree_on_slices_with_many_blocks_and_batches() {
    let cases = [
        (20, 2, 10, [60, 60]),
        (20, 2, 12, [60, 60]),
        (26, 2, 18, [3, 3]),
        (22, 2, 12, [12, 300]),
        (22, 2, 12, [3, 256]),
    ];
    for (size, version, white, columns) in cases
        .into_iter()
        .chain([(20, 3, 10, [5, 1]), (23, 3, 9, [1, 1])])
    {
        assert!(
            checked(&slice_with_solutions(
                &numbering(size, version),
                white,
                columns
            )) > 0
        );
    }
}

/// White's tally in one term of the largest board, with its sliced group there `copies` times over.
fn joined_tally([a, b, c, d]: [Set; 4], copies: usize, backend: Backend) -> Tallies {
    with_context(backend, |context| {
        let list = |parity, rows, columns| {
            let half = Half::new(&empty(32), parity, rows, parity);
            let mut enumeration = Enumeration::default();
            enumeration.list(&half, &Lattice::new(vec![columns]), context)?;
            Some((half, enumeration.found))
        };
        let (_, even) = list(Parity::Even, a, c)?;
        let (half, odd) = list(Parity::Odd, b, d)?;
        let mut members = Members::default();
        for later_copies in (0..copies).rev() {
            members.groups = 0;
            members.add_groups(&even, &[even.group(0)], later_copies, context.pool)?;
        }
        let strengths = Strengths::new(std::slice::from_ref(&half), &[d]);
        let sliced = Sliced::new(members, &strengths, 1, context)?;
        let listed = Listed {
            half: &half,
            placements: &odd,
            groups: &[odd.group(0)],
        };
        let mut buffers = JoinBuffers::new(context.pool)?;
        Some(join::join(&sliced, listed, &mut buffers, context)?.tallies)
    })
}

fn white_tally([a, b, c, d]: [Set; 4]) -> u128 {
    let lines = |even, odd| board_lines(Parity::Even, even) | board_lines(Parity::Odd, odd);
    plain_search(Color::White, lines(a, b), lines(c, d))
}

#[test]
fn a_tally_outgrows_its_nibble_its_byte_and_its_cell() {
    // Lines far apart, so that many pairs fit: a slot has far more than 15 hits.
    let term = [0x0005, 0xa5a5, 0xc000, 0xa569];
    let tally = white_tally(term);
    assert!(tally > 16 * 24, "{tally}");
    for backend in Backend::all() {
        // The first block is tallied singly, and the others in bulk.
        for copies in [1, 2000] {
            let tallies = joined_tally(term, copies, backend);
            assert_eq!(u128::from(tallies.get(0, 0)), tally * copies as u128);
            assert_eq!(tallies.has_excess(), copies > 1);
        }
    }
}

#[test]
fn products_are_exact_past_16_and_32_bits() {
    let necklaces = |sets: &[Set], rank| {
        sets.iter()
            .map(|&set| Necklace {
                set,
                weight: 1,
                rank,
            })
            .collect()
    };
    // One tally is past its cell. The other two fit, but the sum of their products is past 32 bits.
    for (term @ [a, b, c, d], copies, least) in [
        ([0x00ff, 0xdf80, 0xf00f, 0xf00f], 1, 1 << 16),
        ([0x9a56, 0x5aa5, 0xe187, 0xc993], 40, 1 << 10),
    ] {
        let [b, d] = [b, d].map(|set| necklaces(&[set], LAST_RANK));
        let terms = Terms {
            class: class(32, 16),
            a: necklaces(&[a], 0),
            b,
            c: necklaces(&[c], LAST_RANK),
            d,
        };
        let lines = |even, odd| {
            (board_lines(Parity::Even, even) | board_lines(Parity::Odd, odd)) ^ low_bits(32)
        };
        let black = plain_search(Color::Black, lines(a, term[1]), lines(c, term[3]));
        let (white, terms) = (
            white_tally(term),
            Terms {
                c: terms.c.repeat(copies),
                d: terms.d.repeat(copies),
                ..terms
            },
        );
        let sum = white * black * (copies * copies) as u128;
        assert!(
            white > least && (copies == 1 || white.max(black) < 1 << 15 && sum > 1 << 32),
            "{white} {black}"
        );
        for backend in &Backend::all()[..if copies == 1 { 3 } else { 1 }.min(Backend::all().len())]
        {
            assert_eq!(count(&terms, *backend).sum, u128::from(SCALE) * sum);
        }
    }
}
