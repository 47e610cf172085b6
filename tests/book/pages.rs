//! The book's source, and the shape that every chapter keeps to.

use std::fs;

use walkdir::WalkDir;

use crate::common::root;

pub struct Page {
    /// Its path from `book/src`.
    pub name: String,
    pub text: String,
}

impl Page {
    /// Each fenced block: what follows its opening fence, and its lines.
    pub fn blocks(&self) -> Vec<(&str, Vec<&str>)> {
        let (mut blocks, mut lines) = (Vec::new(), self.text.lines());
        while let Some(tags) = lines.find_map(|line| line.strip_prefix("```")) {
            blocks.push((tags, lines.by_ref().take_while(|&line| line != "```").collect()));
        }
        blocks
    }
}

pub fn pages() -> Vec<Page> {
    let source = root("book/src");
    let files = WalkDir::new(&source).sort_by_file_name().into_iter().map(Result::unwrap);
    let page = |file: walkdir::DirEntry| {
        let name = file.path().strip_prefix(&source).ok()?.to_str()?.replace('\\', "/");
        (name.ends_with(".md") && name != "SUMMARY.md")
            .then(|| Page { name, text: fs::read_to_string(file.path()).unwrap() })
    };
    files.filter_map(page).collect()
}

fn chapters() -> Vec<Page> {
    let mut pages = pages();
    pages.retain(|page| !page.name.contains('/') && page.name != "introduction.md");
    assert_eq!(pages.len(), 13);
    pages
}

#[test]
fn every_page_is_in_the_contents_under_its_own_title() {
    let contents = fs::read_to_string(root("book/src/SUMMARY.md")).unwrap();
    for Page { name, text } in pages() {
        let title = text.lines().next().unwrap().trim_start_matches("# ").replace('\\', "");
        let entry = format!("[{title}]({name})");
        assert!(contents.contains(&entry), "SUMMARY.md has no {entry}");
    }
}

#[test]
fn every_chapter_has_a_picture_first_then_listings_a_checkpoint_and_questions() {
    for Page { name, text } in chapters() {
        let first = text.lines().nth(2).unwrap();
        assert!(first.starts_with("{{#") || first.starts_with("<div"), "{name} opens with {first}");
        for part in ["{{#listing ", "\n## Checkpoint\n", "\n## Questions\n\n<details>"] {
            assert!(text.contains(part), "{name} has no {part}");
        }
    }
}

#[test]
fn no_chapter_has_rust_or_output_that_nothing_checks() {
    for page in chapters() {
        for (tags, lines) in page.blocks() {
            let checked = match tags {
                "python" => lines[0].starts_with(">>> "),
                _ => tags.starts_with("console,checked") || ["text", "sh"].contains(&tags),
            };
            assert!(checked, "{} has an unchecked {tags} block: {}", page.name, lines[0]);
        }
    }
}
