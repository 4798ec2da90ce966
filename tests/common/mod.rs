//! The published values that both test programs check against.

/// The value in `column` of `counts.tsv` for size `n`.
pub fn published(column: &str, n: usize) -> u128 {
    let rows: Vec<Vec<&str>> = include_str!("../data/counts.tsv")
        .lines()
        .map(|line| line.split('\t').collect())
        .collect();
    let index = rows[0].iter().position(|name| *name == column).unwrap();
    rows[n + 1][index].parse().unwrap()
}
