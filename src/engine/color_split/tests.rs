use super::*;

/// The tally that all kernels give for `unit`, after checking that the plain search agrees.
fn checked(plan: &ColorSplit, unit: &Unit) -> Tally {
    let stop = Stop::default();
    let count = |backend| Joiner::new(plan.symmetry, backend, &stop).count(unit).unwrap();
    let tallies: Vec<Tally> = Backend::all().into_iter().map(count).collect();
    assert!(tallies.iter().all(|tally| *tally == tallies[0]), "{tallies:?}");
    assert_eq!(Some(tallies[0].sum), plain::count(plan.symmetry, unit, &stop));
    tallies[0]
}

#[test]
fn kernels_agree_with_the_plain_search_unit_by_unit() {
    for size in 0..=13 {
        let plan = ColorSplit::new(size);
        for number in 0..plan.units() {
            checked(&plan, &plan.unit(number));
        }
    }
}

/// A slice, with solutions, of a random unit in which `white` queens are white.
fn slice_with_solutions(plan: &ColorSplit, white: usize, column_sets: usize) -> Unit<'_> {
    let in_class =
        |family: &&Family| family.even_rows[0].count_ones() as usize == white.div_ceil(2);
    let families: Vec<&Family> = plan.families.iter().filter(in_class).collect();
    let mut random = fastrand::Rng::with_seed(white as u64);
    let stop = Stop::default();
    let mut joiner = Joiner::new(plan.symmetry, Backend::all()[0], &stop);
    let mut slices = (0..200).filter_map(|_| {
        let family = families[random.usize(..families.len())];
        let units: usize = plan.shape(family).iter().product();
        let mut unit = plan.unit(family.first_unit + random.usize(..units.max(1)) as u64);
        unit.even_rows = &unit.even_rows[..1];
        unit.odd_rows = vec![random.choice(unit.odd_rows)?];
        for sets in [&mut unit.even_columns, &mut unit.odd_columns] {
            let len = column_sets.min(sets.len());
            *sets = &sets[random.usize(..=sets.len() - len)..][..len];
        }
        (joiner.count(&unit)?.sum > 0).then_some(unit)
    });
    slices.next().expect("some slice has solutions")
}

#[test]
fn slices_of_large_boards_equal_the_plain_search() {
    for size in 17..=32 {
        let plan = ColorSplit::new(size);
        // The two mixes nearest to half and half, which between them take both kinds of join.
        let white = size / 4 * 2 + size % 2;
        let column_sets = if size < 23 {
            40
        } else if size < 29 {
            3
        } else {
            1
        };
        for white in [white, if 2 * white > size { white - 2 } else { white + 2 }] {
            assert!(checked(&plan, &slice_with_solutions(&plan, white, column_sets)).sum > 0);
        }
    }
}

#[test]
fn halves_with_more_rows_than_picks_equal_the_plain_search() {
    let plan = ColorSplit::new(30);
    let unit = slice_with_solutions(&plan, 2 * (half::PICKED_ROWS + 1), 2);
    assert!(checked(&plan, &unit).sum > 0);
}

#[test]
fn kernels_agree_on_the_widest_board() {
    let plan = ColorSplit::new(32);
    assert!(checked(&plan, &slice_with_solutions(&plan, 16, 1)).sum > 0);
}

#[test]
fn the_tiles_of_a_family_hold_each_term_once() {
    let plan = ColorSplit::new(27);
    let is_tiled = |family: &&Family| plan.shape(family).iter().all(|&cuts| cuts > 1);
    let family = plan.families.iter().find(is_tiled).unwrap();
    let units: usize = plan.shape(family).iter().product();
    let mut covered = std::collections::HashSet::new();
    let mut terms = 0;
    for unit in (0..units).map(|place| plan.unit(family.first_unit + place as u64)) {
        terms += unit.odd_rows.len() * unit.even_columns.len() * unit.odd_columns.len();
        for &rows in &unit.odd_rows {
            assert!(covered.insert((rows, unit.even_columns[0], unit.odd_columns[0])));
        }
    }
    let [even, odd] = plan.sets(family).map(<[u32]>::len);
    assert_eq!(terms, odd * even * odd);
}

/// Saved files depend on these. The values were taken from this code when the version was fixed.
#[test]
fn units_are_numbered_as_in_plan_version_1() {
    let mut digest = crc32fast::Hasher::new();
    for plan in (0..=32).map(ColorSplit::new).filter(|plan| plan.units() > 0) {
        digest.update(&plan.units().to_le_bytes());
        for unit in (0..20).map(|sample| plan.unit(plan.units() * sample / 20)) {
            let sets = [unit.even_rows, &unit.odd_rows, unit.even_columns, unit.odd_columns];
            sets.concat().iter().for_each(|set| digest.update(&set.to_le_bytes()));
        }
    }
    assert_eq!(digest.finalize(), 2_525_768_154);
}
