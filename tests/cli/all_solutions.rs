//! `check --all`.

use crate::harness::{Expect, Folder, nqueens};

fn listed(n: usize) -> Vec<String> {
    let text = nqueens(&format!("list {n} --format columns")).stdout_text();
    text.lines().map(String::from).collect()
}

fn check_all(text: &str, code: i32) -> String {
    let folder = Folder::new();
    folder.write("list", text);
    folder.nqueens("check list --all").ends_with(code).0
}

#[test]
fn a_whole_list_passes_in_any_order_and_form() {
    let backwards: Vec<String> = listed(8).into_iter().rev().collect();
    for text in [backwards.join("\n"), nqueens("list 8").stdout_text()] {
        assert_eq!(
            check_all(&text, 0),
            "valid: all 92 solutions for n = 8, each once\n"
        );
    }
    let leetcode = r#"[[".Q..","...Q","Q...","..Q."],["..Q.","Q...","...Q",".Q.."]]"#;
    assert!(check_all(leetcode, 0).contains("all 2 solutions"));
}

#[test]
fn missing_solutions_are_counted_and_the_first_is_named() {
    let all = listed(8);
    for (kept, first) in [(0..80, 80), (12..92, 0)] {
        let expected = format!(
            "missing: 12 of the 92 solutions for n = 8; the first is {}\n",
            all[first]
        );
        assert_eq!(check_all(&all[kept].join("\n"), 1), expected);
    }
    assert!(check_all(&nqueens("solve 30").stdout_text(), 1).contains("nearly all"));
}

#[test]
fn a_repeat_or_a_flaw_is_named_even_in_a_list_of_the_right_length() {
    let all = listed(8);
    for (board, words) in [
        (&*all[2], "board 50 repeats board 3"),
        ("2 2 3 4 5 6 7 8", "board 50: the queens"),
    ] {
        let mut list = all.clone();
        list[49] = board.into();
        let text = check_all(&list.join("\n"), 1);
        assert!(
            text.starts_with(words) && text.trim_end().ends_with(&all[49]),
            "{text}"
        );
    }
}

#[test]
fn each_size_in_a_file_is_judged() {
    assert_eq!(
        check_all(&[listed(5), listed(6)].concat().join("\n"), 0)
            .lines()
            .count(),
        2
    );
    let text = check_all(&[&listed(5)[..], &listed(6)[..1]].concat().join("\n"), 1);
    assert!(
        text.starts_with("missing: 3 of the 4 solutions for n = 6"),
        "{text}"
    );
}
