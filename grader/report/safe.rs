//! Keeps what students wrote from acting on a terminal or a file system.

use std::collections::HashMap;

pub use rush_hour::formats::printable as plain;

use super::folder::digest;

/// Each line of `text`, made [`plain`].
pub fn plain_lines(text: &str) -> impl Iterator<Item = String> {
    text.trim_end().lines().map(|line| plain(&line.replace('\t', "    ")).into_owned())
}

/// The most characters of a name that go into a file's name: 200 bytes of the 255 allowed.
const LONGEST_STEM: usize = 50;

/// For each name, a file name without its extension that works on every system, and that is
/// distinct even on a disk that ignores letter case.
pub fn file_stems(names: &[&str]) -> Vec<String> {
    let folded = |name: &str| name.to_uppercase().to_lowercase();
    let mut bearers: HashMap<_, usize> = HashMap::new();
    names.iter().for_each(|name| *bearers.entry(folded(name)).or_default() += 1);
    names.iter().map(|name| file_stem(name, bearers[&folded(name)] > 1)).collect()
}

/// The name itself if that will do, else its harmless part and a code for the whole.
fn file_stem(name: &str, shared: bool) -> String {
    let keep = |c: char| if c.is_alphanumeric() || " -_.,()".contains(c) { c } else { '_' };
    let stem: String = name.chars().take(LONGEST_STEM).map(keep).collect();
    let stem = stem.trim_matches([' ', '.', '-']);
    if stem == name && !shared && !is_reserved(stem) {
        return stem.to_owned();
    }
    format!("{}~{}", stem.replace('.', "_"), &digest(name.as_bytes())[..12])
}

/// Windows takes these for devices, whatever follows a dot.
fn is_reserved(stem: &str) -> bool {
    let word = stem.split('.').next().unwrap_or(stem).trim_end().to_lowercase();
    let port = word.strip_suffix(char::is_numeric);
    matches!(word.as_str(), "" | "con" | "prn" | "aux" | "nul")
        || matches!(port, Some("com" | "lpt"))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::file_stems;

    #[test]
    fn an_ordinary_name_is_its_own_file_name() {
        for name in ["correct-python", "Zoë Two Words", "last, first (12)", "学生"] {
            assert_eq!(file_stems(&[name]), [name]);
        }
    }

    #[test]
    fn awkward_names_get_distinct_harmless_file_names() {
        let (long, longer) = ("𝒳".repeat(300), "𝒳".repeat(301));
        let names = ["", ".", "..", "../x", "a/b", "a\\b", "a:b", "-rf", "CON", "com1.x", "a\0"];
        let names = [&names[..], &[&long, &longer, "Twin", "twin"]].concat();
        let stems: HashSet<_> = file_stems(&names).iter().map(|stem| stem.to_lowercase()).collect();
        assert_eq!(stems.len(), names.len());
        for stem in stems {
            assert!(stem.contains('~') && stem.len() < 230 && !stem.starts_with('-'), "{stem}");
            assert!(!stem.contains(['/', '\\', ':', '.', '\0']), "{stem}");
        }
    }
}
