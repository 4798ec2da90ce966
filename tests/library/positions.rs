//! Tests of positions, with placed queens and blocked squares, and of unique solutions.

use crate::common::published;
use crate::counter;
use n_queens::{Board, Counter, Engine, ErrorKind, Kernel, Shard, Solution, Square};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// A board as rows of `.`, `Q` and `*`.
type Grid = Vec<Vec<char>>;

fn board(grid: &Grid) -> Board {
    let text: String = grid
        .iter()
        .flat_map(|row| row.iter().chain(&['\n']))
        .collect();
    text.parse().unwrap()
}

fn attacks(one: (usize, usize), other: (usize, usize)) -> bool {
    let (rows, columns) = (one.0.abs_diff(other.0), one.1.abs_diff(other.1));
    rows == 0 || columns == 0 || rows == columns
}

/// Every completion in order, by a search that shares nothing with the library.
fn completions(grid: &Grid) -> Vec<Vec<u8>> {
    fn extend(
        grid: &Grid,
        given: &[(usize, usize)],
        columns: &mut Vec<u8>,
        found: &mut Vec<Vec<u8>>,
    ) {
        let row = columns.len();
        if row == grid.len() {
            return found.push(columns.clone());
        }
        for column in (0..grid.len()).filter(|&column| grid[row][column] != '*') {
            let above = columns
                .iter()
                .map(|&column| usize::from(column))
                .enumerate();
            let mut others = above
                .chain(given.iter().copied())
                .filter(|&other| other != (row, column));
            if !others.any(|other| attacks(other, (row, column))) {
                columns.push(column as u8);
                extend(grid, given, columns, found);
                columns.pop();
            }
        }
    }
    let squares = (0..grid.len()).flat_map(|row| (0..grid.len()).map(move |column| (row, column)));
    let given: Vec<_> = squares
        .filter(|&(row, column)| grid[row][column] == 'Q')
        .collect();
    let mut found = Vec::new();
    extend(grid, &given, &mut Vec::new(), &mut found);
    found
}

/// Counts and lists `grid` in every way, and returns its number of solutions.
fn check(grid: &Grid) -> usize {
    let (expected, board) = (completions(grid), board(grid));
    for kernel in Kernel::available() {
        let count = Counter::new(board.clone())
            .kernel(kernel)
            .threads(2)
            .run()
            .unwrap();
        assert_eq!(count.solutions, expected.len() as u128, "{kernel}");
    }
    let solved = board.solve().map(|solution| solution.columns().to_vec());
    match solved {
        Some(solution) => assert!(expected.contains(&solution)),
        None => assert!(expected.is_empty()),
    }
    let listed: Vec<Vec<u8>> = board
        .solutions()
        .map(|solution| solution.columns().into())
        .collect();
    assert_eq!(listed, expected);
    expected.len()
}

/// One solution of a large board, by swapping columns until no queens clash.
fn some_solution(size: usize, random: &mut fastrand::Rng) -> Vec<usize> {
    let clashes = |columns: &[usize]| {
        let pairs = (0..size).flat_map(|one| (0..one).map(move |other| (one, other)));
        pairs
            .filter(|&(a, b)| attacks((a, columns[a]), (b, columns[b])))
            .count()
    };
    let mut columns: Vec<usize> = (0..size).collect();
    let mut least = clashes(&columns);
    while least > 0 {
        let mut next = columns.clone();
        next.swap(random.usize(..size), random.usize(..size));
        if clashes(&next) <= least + usize::from(random.u8(..) == 0) {
            (least, columns) = (clashes(&next), next);
        }
    }
    columns
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 96, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn small_positions_agree_with_a_plain_search(size in 1..=10_usize, queens in 0..3, mirrored: bool, seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut grid = vec![vec!['.'; size]; size];
        for symbol in vec!['*'; random.usize(..=size)].into_iter().chain((0..queens).map(|_| 'Q')) {
            let row = &mut grid[random.usize(..size)];
            let column = if mirrored && symbol == 'Q' { size / 2 } else { random.usize(..size) };
            row[column] = symbol;
            if mirrored && symbol == '*' {
                row[size - 1 - column] = symbol;
            }
        }
        let expected = check(&grid) as u128;
        for engine in [Engine::ColorSplit, Engine::Array, Engine::Sets] {
            prop_assert_eq!(Counter::new(board(&grid)).engine(engine).run().unwrap().solutions, expected);
        }
    }

    #[test]
    fn the_two_engines_and_the_listing_agree(size in 11..=21_usize, blocked in 0..40_u8, seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let solution = some_solution(size, &mut random);
        let mut square = |_| if random.u8(..100) < blocked { '*' } else { '.' };
        let mut grid: Grid = (0..size).map(|_| (0..size).map(&mut square).collect()).collect();
        // The solution stays open, so the counts that are compared are never 0.
        for (row, &column) in solution.iter().enumerate() {
            grid[row][column] = '.';
        }
        let given = size - random.usize(10..=size.min(13));
        for row in random.choose_multiple(0..size, given) {
            grid[row][solution[row]] = 'Q';
        }
        let listed = board(&grid).solutions().count() as u128;
        prop_assert!(listed > 0);
        for engine in [Engine::Bitmask, Engine::ColorSplit] {
            let kernel = random.choice(Kernel::available()).unwrap();
            let count = Counter::new(board(&grid)).engine(engine).kernel(kernel).run().unwrap();
            prop_assert_eq!(count.solutions, listed, "{}", engine);
        }
    }

    #[test]
    fn wide_positions_agree_with_a_plain_search(size in 17..=32_usize, free in 0..14_usize, seed: u64) {
        let mut random = fastrand::Rng::with_seed(seed);
        let solution = some_solution(size, &mut random);
        let mut grid = vec![vec!['.'; size]; size];
        let mut rows: Vec<usize> = (0..size).collect();
        random.shuffle(&mut rows);
        for (place, row) in rows.into_iter().enumerate() {
            grid[row][random.usize(..size)] = '*';
            grid[row][solution[row]] = if place < free { '.' } else { 'Q' };
        }
        prop_assert!(check(&grid) > 0);
    }
}

#[test]
fn a_queen_in_the_top_row_gives_the_published_counts() {
    let lines: Vec<&str> = include_str!("../data/first-row.tsv")
        .lines()
        .skip(1)
        .collect();
    assert!(!lines.is_empty());
    for line in lines {
        let fields: Vec<&str> = line.split('\t').collect();
        let n: usize = fields[0].parse().unwrap();
        let column: usize = fields[1].parse().unwrap();
        let expected: u128 = fields[2].parse().unwrap();
        let mut grid = vec![vec!['.'; n]; n];
        grid[0][column - 1] = 'Q';
        let count = Counter::new(board(&grid)).run().unwrap();
        assert_eq!(count.solutions, expected, "{line}");
    }
}

#[test]
fn unique_counts_are_the_published_ones() {
    for n in 1..=20 {
        assert_eq!(
            counter(n).unique(published("total", n)).unwrap(),
            published("unique", n),
            "n = {n}"
        );
    }
    assert_eq!(counter(0).unique(1).unwrap(), 1);
    assert_eq!(
        counter(12).unique(14_204).unwrap_err().kind(),
        ErrorKind::Mismatch
    );
}

#[test]
fn one_solution_of_each_kind_is_canonical() {
    for n in 1..=12 {
        let listed: Vec<Solution> = Board::new(n).unwrap().solutions().collect();
        assert!(listed.is_sorted_by(|a, b| a < b));
        assert_eq!(listed.len() as u128, published("total", n));
        let canonical = listed.into_iter().filter(Solution::is_canonical).count();
        assert_eq!(canonical as u128, published("unique", n), "n = {n}");
    }
}

#[test]
fn a_position_counts_in_shards_and_refuses_what_cannot_apply() {
    let mut board = Board::new(12).unwrap();
    board.place("c7".parse().unwrap()).unwrap();
    let folder = tempfile::tempdir().unwrap();
    let sharded = Counter::new(board.clone()).checkpoint(folder.path());
    for number in 1..=3 {
        sharded.run_shard(Shard::new(number, 3).unwrap()).unwrap();
    }
    let total = n_queens::Checkpoints::open([folder.path()])
        .unwrap()
        .total()
        .unwrap();
    assert_eq!(total.solutions, board.solutions().count() as u128);
    assert_eq!(
        sharded.unique(total.solutions).unwrap_err().kind(),
        ErrorKind::Invalid
    );
}

#[test]
fn auto_takes_color_split_only_while_a_board_is_nearly_empty() {
    let engine = |queens: &[&str]| {
        let mut board = Board::new(17).unwrap();
        queens
            .iter()
            .for_each(|name| board.place(name.parse().unwrap()).unwrap());
        Counter::new(board).run().unwrap().engine
    };
    assert_eq!(engine(&["e5"]), Engine::ColorSplit);
    assert_eq!(engine(&["e5", "a2", "k9", "p3"]), Engine::Bitmask);
}

#[test]
fn squares_are_named_as_in_chess() {
    for name in ["a1", "z26", "aa27", "af32"] {
        assert_eq!(
            name.to_uppercase().parse::<Square>().unwrap().to_string(),
            name
        );
    }
    for name in ["", "a", "1", "a0", "a33", "ag1", "4b", "a+1", "é1", "a1b"] {
        assert!(name.parse::<Square>().is_err(), "{name}");
    }
}
