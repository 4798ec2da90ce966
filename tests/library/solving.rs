//! `solve` and `check`.

use n_queens::{Board, Flaw, MAX_SOLVE_SIZE, Reader, check_columns, solve};

fn is_solution(columns: &[u32]) -> bool {
    let mut pairs = (0..columns.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
    let is_peaceful = |(one, other): (usize, usize)| {
        ![0, one - other].contains(&(columns[one].abs_diff(columns[other]) as usize))
    };
    columns
        .iter()
        .all(|&column| (column as usize) < columns.len())
        && pairs.all(is_peaceful)
}

#[test]
fn every_size_but_2_and_3_has_a_solution() {
    for n in 0..300 {
        let found = solve(n)
            .unwrap()
            .filter(|columns| columns.len() == n && is_solution(columns));
        assert_eq!(found.is_some(), n != 2 && n != 3, "n = {n}");
    }
    assert_eq!((solve(2).unwrap(), solve(3).unwrap()), (None, None));
    for n in 100_000..100_006 {
        assert_eq!(check_columns(&solve(n).unwrap().unwrap()), Ok(()));
    }
    assert!(solve(MAX_SOLVE_SIZE + 1).is_err());
}

#[test]
fn check_agrees_with_the_definition_on_every_small_list() {
    for code in 0..6_u32.pow(5) {
        let columns: Vec<u32> = (0..5).map(|row| code / 6_u32.pow(row) % 6).collect();
        match check_columns(&columns) {
            Ok(()) => assert!(is_solution(&columns)),
            Err(Flaw::Clash {
                queens: [(a, b), (c, d)],
                ..
            }) => {
                assert!(a < c && columns[a as usize] == b && columns[c as usize] == d);
                assert!(b == d || b.abs_diff(d) == c - a);
            }
            Err(Flaw::OffBoard { row, .. }) => assert_eq!(columns[row as usize], 5),
            Err(other) => panic!("{other}"),
        }
    }
}

#[test]
fn a_flaw_names_its_squares_or_its_row() {
    let mut wide = solve(40).unwrap().unwrap();
    wide[39] = wide[0];
    for (text, words) in [
        (
            ".Q..\n...Q\n....\n..Q.",
            "row 3 from the top (rank 2) has no queen",
        ),
        (".Q.Q\n....\n....\n....", "b4 and d4"),
        ("2 4 1 1", "a2 and a1"),
        ("[(0, 1), (0, 3), (2, 0), (3, 2)]", "b4 and d4"),
        (
            &format!("{wide:?}"),
            "(row 0, column 1) and (row 39, column 1)",
        ),
    ] {
        let flaw = Reader::new().check(text.as_bytes()).unwrap().boards[0].unwrap_err();
        assert!(flaw.to_string().contains(words), "{flaw}");
    }
    assert_eq!(Board::new(0).unwrap().check(), Ok(()));
}
