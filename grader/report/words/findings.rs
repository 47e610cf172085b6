//! The words for what was recognised in a program: its mistakes, its convention and its twins.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::exhibits::exhibit;
use crate::model::{Charge, CopyOf, Finding, Followed, Mistake, Place};
use crate::report::points::Points;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Words {
    title: String,
    does: String,
    advice: String,
    chapter: usize,
}

static MISTAKES: LazyLock<HashMap<Mistake, Words>> =
    LazyLock::new(|| toml::from_str(include_str!("mistakes.toml")).expect("a test reads it"));

static MEANINGS: LazyLock<HashMap<String, String>> =
    LazyLock::new(|| toml::from_str(include_str!("conventions.toml")).expect("a test reads it"));

/// The book's chapters, from the first.
const CHAPTERS: [&str; 8] = [
    "Play the game",
    "The board",
    "The operators",
    "A search problem",
    "Breadth-first search",
    "Depth-first search",
    "Iterative deepening",
    "What counts as a node",
];

/// A few words that are the same for everyone who made this mistake.
pub fn title(finding: &Finding) -> &'static str {
    &MISTAKES[&finding.mistake].title
}

/// Where the mistake is, and what it does.
pub fn headline(finding: &Finding) -> String {
    let mut tasks = finding.cases.iter().map(|(_, task)| task.word());
    let only = tasks.next().filter(|&first| tasks.all(|task| task == first));
    let subject = match (&finding.place, only) {
        (Some(Place { file, function: Some(name), line }), _) => {
            format!("{name} ({file}, line {line})")
        }
        (Some(Place { file, line, .. }), _) => format!("Your program ({file}, line {line})"),
        (None, Some(task)) => format!("Your {task}"),
        (None, None) => "Your program".into(),
    };
    format!("{subject} {}", MISTAKES[&finding.mistake].does)
}

/// The mistake and what to change, in one sentence.
pub fn sentence(finding: &Finding) -> String {
    let Words { advice, chapter, .. } = &MISTAKES[&finding.mistake];
    let (first, rest) = advice.split_at(1);
    format!("{}: {}{rest} (see chapter {chapter}).", headline(finding), first.to_lowercase())
}

/// What to change, and the chapter that explains it.
pub fn advice(finding: &Finding) -> String {
    let Words { advice, chapter, .. } = &MISTAKES[&finding.mistake];
    format!("{advice}. See chapter {chapter}, \"{}\".", CHAPTERS[chapter - 1])
}

pub fn cost(finding: &Finding) -> String {
    let points = if finding.cost == 1.0 {
        "1 point".into()
    } else {
        format!("{} points", Points(finding.cost))
    };
    match finding.charge {
        _ if finding.cost == 0.0 => "It costs no points.".into(),
        Charge::Once => format!("It costs {points}, once, however many cases it spoils."),
        Charge::Untried => {
            format!("The rest could not be tried past it, and its cases lose {points}.")
        }
        Charge::ByCases => format!("Its cases lose {points}."),
        Charge::WholeSearch => format!("That search is not there, so it loses its {points}."),
    }
}

/// The whole finding: where, what shows it, what to do and what it costs.
pub fn finding(finding: &Finding) -> String {
    let shown = exhibit(&finding.exhibit);
    let shown: String = shown.lines().map(|line| format!("    {line}\n")).collect();
    format!("{}.\n{shown}{}\n{}", headline(finding), advice(finding), cost(finding))
}

/// What a convention counts, in words that a student can put in an essay.
pub fn counting(followed: &Followed) -> String {
    followed.name.split(' ').map(|word| &*MEANINGS[word]).collect::<Vec<_>>().join("; ")
}

/// Its name, its meaning in brackets, and the editions that count like it.
pub fn convention(followed @ Followed { name, editions, .. }: &Followed) -> String {
    let meaning = counting(followed);
    match &editions[..] {
        [] => format!("{name} ({meaning})"),
        _ => format!("{name} ({meaning}), as in the {} pseudocode", editions.join(" and ")),
    }
}

pub fn copy_of(original: &CopyOf) -> String {
    let original = match original {
        CopyOf::Published(path) => format!("the published {path}"),
        CopyOf::Classmates(authors, more) => {
            let names: Vec<_> = authors.iter().map(|partners| partners.join(" with ")).collect();
            let rest = if *more > 0 { format!(" and {more} more") } else { String::new() };
            format!("the same program as that of {}{rest}", names.join(", "))
        }
    };
    format!("Comments and spacing aside, it is {original}.")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::course::Convention;
    use crate::model::Task;

    #[test]
    fn the_manual_lists_each_mistake_under_its_title() {
        let manual = include_str!("../../../book/src/manual/mistakes.md");
        for Words { title, chapter, .. } in MISTAKES.values() {
            assert!(
                manual.contains(&format!("| {title} |")) && *chapter <= CHAPTERS.len(),
                "{title}"
            );
        }
    }

    #[test]
    fn each_word_of_each_convention_has_a_meaning() {
        for convention in [Task::Bfs, Task::Ids].into_iter().flat_map(Convention::all) {
            let name = convention.name();
            assert!(name.split(' ').all(|word| MEANINGS.contains_key(word)), "{name}");
        }
    }
}
