//! What a file's name says about it.

use std::fmt::Write;

const TAR_GZ: &str = ".tar.gz";

/// A name as text. Names that differ in their bytes still differ.
pub fn text(bytes: &[u8]) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        text.push_str(&chunk.valid().replace(r"\x", r"\x5Cx"));
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02X}");
        }
    }
    text
}

/// A name's stem, and its extension with the dot.
pub fn split(name: &str) -> (&str, &str) {
    let double = name.to_ascii_lowercase().ends_with(TAR_GZ).then(|| name.len() - TAR_GZ.len());
    name.split_at(double.or(name.rfind('.')).filter(|&dot| dot > 0).unwrap_or(name.len()))
}

pub fn stem(name: &str) -> &str {
    split(name).0
}

/// Whether the name ends in one of these extensions, which have spaces between them.
pub fn has_extension(name: &str, extensions: &str) -> bool {
    let extension = split(name).1;
    extensions.split(' ').any(|known| known.eq_ignore_ascii_case(extension))
}

pub fn is_archive(name: &str) -> bool {
    has_extension(name, ".zip .tar .tar.gz .tgz")
}

/// What macOS, Windows, Git, editors and Python leave behind.
pub fn is_litter(name: &str, is_folder: bool) -> bool {
    match is_folder {
        true => matches!(name, "__MACOSX" | "__pycache__" | ".git"),
        false => {
            let hidden = name.starts_with('.') && !name.contains('/');
            hidden || name.ends_with('~') || matches!(name, "Thumbs.db" | "desktop.ini")
        }
    }
}

/// Essays, pictures and compiled code: no program needs them, and a stale one could stand in for
/// its source.
pub fn is_never_needed(name: &str) -> bool {
    has_extension(name, ".pdf .doc .docx .odt .rtf .pages .png .jpg .jpeg .gif .heic .mp4 .mov")
        || has_extension(name, ".pyc .pyo .fasl .fas .lib .class .o .exe")
}

/// What lies around in an instructor's folder.
pub fn is_paperwork(name: &str) -> bool {
    split(name).1.is_empty()
        || has_extension(name, ".md .txt .text .csv .tsv .xls .xlsx .ods .html .htm .log .sh")
        || has_extension(name, ".json .yml .yaml .toml .lock")
}

/// The name without the `-1` that Canvas, or the ` (1)` that a browser, gives a second copy.
pub fn unnumbered(name: &str) -> String {
    let (mut stem, extension) = split(name);
    loop {
        let (open, rest) = stem.strip_suffix(')').map_or(('-', stem), |rest| ('(', rest));
        let before = rest.trim_end_matches(|c: char| c.is_ascii_digit());
        match before.strip_suffix(open).map(str::trim_end) {
            Some(shorter) if before != rest && !shorter.is_empty() => stem = shorter,
            _ => return format!("{stem}{extension}"),
        }
    }
}

/// The name without the extension that an editor on Windows adds to one that it hides.
pub fn undoubled(name: &str) -> &str {
    let (stem, extension) = split(name);
    let inner = split(stem).1;
    let added = extension.eq_ignore_ascii_case(".txt") || extension.eq_ignore_ascii_case(inner);
    if added && !inner.is_empty() { stem } else { name }
}

/// The letters and digits of a name, in lower case: `Rush_Hour` and `rush-hour` are the same.
pub fn letters(name: &str) -> String {
    name.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn bytes_that_are_not_utf8_stay_distinct() {
        assert_eq!(text(b"ren\xe9e"), r"ren\xE9e");
        assert_eq!(text(b"ren\xe8e"), r"ren\xE8e");
        assert_eq!(text(br"ren\xE8e"), r"ren\x5CxE8e");
    }

    #[test]
    fn a_tar_gz_has_one_extension() {
        assert_eq!(split("a.b.TAR.gz"), ("a.b", ".TAR.gz"));
        assert_eq!(split("é.py"), ("é", ".py"));
        assert_eq!(split(".hidden"), (".hidden", ""));
    }

    #[test]
    fn only_the_numbers_of_copies_are_taken_off() {
        for name in ["hw2.lisp", "hw2-1.lisp", "hw2-1-12.lisp", "hw2 (3).lisp", "hw2(3)-1.lisp"] {
            assert_eq!(unnumbered(name), "hw2.lisp");
        }
        for name in ["-1.py", "a-.py", "a().py", "a(b).py"] {
            assert_eq!(unnumbered(name), name);
        }
    }
}
