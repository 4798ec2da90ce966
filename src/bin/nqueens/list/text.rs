//! One solution in each of the text formats.

use n_queens::Solution;

pub fn grid(solution: &Solution, text: &mut String) {
    *text += &solution.to_string();
}

pub fn json(solution: &Solution, text: &mut String) {
    *text += &serde_json::json!(solution.to_string().lines().collect::<Vec<_>>()).to_string();
}

pub fn columns(solution: &Solution, text: &mut String) {
    let numbers: Vec<String> =
        solution.columns().iter().map(|column| (column + 1).to_string()).collect();
    *text += &numbers.join(" ");
    text.push('\n');
}

/// Black queens on light and dark wood, with a1 dark.
pub fn chessboard(solution: &Solution, text: &mut String) {
    const DARK_AND_LIGHT: [&str; 2] = ["\x1b[38;5;16;48;5;137m", "\x1b[38;5;16;48;5;223m"];
    let size = solution.columns().len();
    for (row, &queen) in solution.columns().iter().enumerate() {
        for column in 0..size {
            *text += DARK_AND_LIGHT[(size - 1 - row + column) % 2];
            *text += if column == usize::from(queen) { "♛ " } else { "  " };
        }
        *text += "\x1b[0m\n";
    }
}
