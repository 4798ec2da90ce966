//! Writing the home folder as `~`. Its path names the user, so reports and faults leave it out.

use regex_lite::Regex;

const SEPARATORS: [char; 2] = ['/', '\\'];

/// `text` with `~` for the home folder, wherever a path starts with it.
pub fn without_home(text: &str) -> String {
    let home = std::env::home_dir().unwrap_or_default();
    abbreviate(text, &home.to_string_lossy())
}

fn abbreviate(text: &str, home: &str) -> String {
    let home = home.trim_end_matches(SEPARATORS);
    if home.is_empty() {
        return text.into();
    }
    // Windows takes either separator, and a command line may double a backslash.
    let components: Vec<String> = home.split(SEPARATORS).map(regex_lite::escape).collect();
    let home = Regex::new(&components.join(r"[/\\]+")).expect("the components are escaped");

    let mut abbreviated = String::new();
    let mut copied = 0;
    for found in home.find_iter(text) {
        if path_starts_after(&text[..found.start()]) && component_ends_before(&text[found.end()..])
        {
            abbreviated += &text[copied..found.start()];
            abbreviated.push('~');
            copied = found.end();
        }
    }
    abbreviated + &text[copied..]
}

/// Whether a character parts a path from its neighbors in a command line or a message.
fn is_delimiter(symbol: char) -> bool {
    symbol.is_whitespace() || "'\"`=:;,()[]<>|&".contains(symbol)
}

/// A path starts a word, or follows a short option or an `@`, as in `-I/usr/include` and `@/args`.
fn path_starts_after(before: &str) -> bool {
    let word_so_far = before.rsplit(is_delimiter).next().unwrap_or_default();
    match word_so_far.strip_prefix('-') {
        Some(option) => option.chars().all(char::is_alphabetic),
        None => ["", "@"].contains(&word_so_far),
    }
}

fn component_ends_before(after: &str) -> bool {
    after.is_empty() || after.starts_with(SEPARATORS) || after.starts_with(is_delimiter)
}

#[cfg(test)]
mod tests {
    use super::abbreviate;

    #[test]
    fn the_home_folder_is_abbreviated_at_the_start_of_a_path() {
        for (text, expected) in [
            ("/home/me", "~"),
            ("`/home/me/solve` crashed", "`~/solve` crashed"),
            ("run --data=/home/me -I/home/me/lib", "run --data=~ -I~/lib"),
            ("/home/me:/home/me/home/me", "~:~/home/me"),
        ] {
            assert_eq!(abbreviate(text, "/home/me/"), expected);
        }
        assert_eq!(abbreviate("C:/Users/me/a.exe", r"C:\Users\me"), "~/a.exe");
    }

    #[test]
    fn other_paths_stay_as_they_are() {
        for text in [
            "/backup/home/me/solve",
            "./home/me/solve",
            "/sauvegardé/home/me",
            "/old-disk/home/me",
            "/home/me.old/solve",
            "/home/meñ",
            "/home/me2",
        ] {
            assert_eq!(abbreviate(text, "/home/me"), text);
        }
        assert_eq!(abbreviate("/usr/bin", "/"), "/usr/bin");
    }
}
