use super::{board_lines, sliding};
use crate::board::low_bits;
use crate::engine::color_split::numbering::lines::Parity;
use crate::engine::color_split::numbering::necklaces::{Thinning, symmetric_terms};
use crate::engine::color_split::shapes::{Axis, BothShapes};

#[test]
fn each_way_to_lay_two_necklaces_has_its_shape_in_the_unit() {
    for size in 8..=32 {
        let class = sliding(size, size / 4 * 2 + 2 + size % 2, Parity::Even);
        let terms = symmetric_terms(class, usize::MAX, Thinning::ListedFirst).swap_remove(0);
        let (fronts, backs) = (
            &terms.c[..terms.c.len().min(3)],
            &terms.d[terms.d.len().saturating_sub(3)..],
        );
        let shapes = BothShapes::new(class, Axis::Rows, [fronts, backs]);
        for (&front, &back) in fronts.iter().zip(backs) {
            let ways = class.parities().flat_map(|parity| {
                let backs = move |front| {
                    let lines =
                        move |back| board_lines(parity, front) | board_lines(parity.other(), back);
                    class.rotations(parity.other(), back.set).map(lines)
                };
                class.rotations(parity, front.set).flat_map(backs)
            });
            let slid = |lines: u32| lines >> (lines.trailing_zeros() & !(size as u32 % 2));
            let mut expected: Vec<_> = ways
                .map(|white| [white, white ^ low_bits(size)].map(slid))
                .collect();
            let mut found = Vec::new();
            shapes.visit([front, back], |places| {
                found.push([0, 1].map(|color| {
                    let place = places[color];
                    let grid = &shapes.of[color].grids[place.grid];
                    board_lines(grid.sliced.parity, grid.sliced.sets[place.sliced])
                        | board_lines(grid.listed.parity, grid.listed.sets[place.listed])
                }));
            });
            expected.sort_unstable();
            found.sort_unstable();
            assert_eq!(found, expected, "n = {size}");
        }
    }
}
