//! What each assignment asks for. The stages ask this, and never which language it is.

use anyhow::{Result, ensure};
use serde::Deserialize;

use crate::model::{Language, Shape, Task};

/// What an assignment asks of a program.
#[derive(Clone, Copy, Debug)]
pub struct Assignment<'a> {
    /// The name of the file to hand in.
    pub file: &'a str,
    /// The function that is given a puzzle's file.
    pub function: &'a str,
    /// The searches, which share the points evenly.
    pub searches: &'a [Task],
    pub shape: Shape,
    /// Whether moves are to be tried in reading order, which settles the path and the counts.
    pub prescribes_order: bool,
    /// Whether a search may give up at a depth limit of the student's choosing.
    pub allows_depth_limit: bool,
}

/// The `[assignments]` table of the settings: what a course changes.
#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Assignments {
    cs440: Changes,
    cmsc471: Changes,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Changes {
    file: Option<String>,
    function: Option<String>,
    searches: Option<Vec<Task>>,
}

// ANCHOR: assignments
const CS440: Assignment = Assignment {
    file: "rush-hour.py",
    function: "RushHour",
    searches: &[Task::Bfs, Task::Ids],
    shape: Shape::Returned,
    prescribes_order: true,
    allows_depth_limit: false,
};

const CMSC471: Assignment = Assignment {
    file: "hw2.lisp",
    function: "load-game",
    searches: &[Task::Bfs, Task::Dfs],
    shape: Shape::Nodes,
    prescribes_order: false,
    allows_depth_limit: true,
};
// ANCHOR_END: assignments

impl Assignment<'_> {
    /// Whether the order of moves settles this search's path and counts.
    pub fn orders(&self, task: Task) -> bool {
        self.prescribes_order && matches!(task, Task::Bfs | Task::Ids)
    }

    /// Whether a driver calls the program, and so can see inside it.
    pub fn can_be_watched(&self) -> bool {
        self.shape != Shape::Printed
    }
}

impl Assignments {
    /// The assignment of a hand-in in this language. Any but Lisp does that of CS 440.
    pub fn of(&self, language: &Language) -> Assignment<'_> {
        match language {
            Language::Python => self.cs440.applied_to(CS440),
            Language::Lisp => self.cmsc471.applied_to(CMSC471),
            _ => Assignment { shape: Shape::Printed, ..self.cs440.applied_to(CS440) },
        }
    }

    pub fn check(&self) -> Result<()> {
        for (name, language, extension, marks) in
            [("cs440", Language::Python, ".py", "_"), ("cmsc471", Language::Lisp, ".lisp", "_-*")]
        {
            let Assignment { file, function, searches, .. } = self.of(&language);
            let is_word = |word: &str, marks: &str| {
                word.starts_with(char::is_alphanumeric)
                    && word.chars().all(|c| c.is_ascii_alphanumeric() || marks.contains(c))
            };
            ensure!(
                file.strip_suffix(extension).is_some_and(|stem| is_word(stem, "_-")),
                "assignments.{name}.file is {file:?}, but must be a plain name that ends in {extension}"
            );
            ensure!(
                is_word(function, marks),
                "assignments.{name}.function is {function:?}, which is no function's name"
            );
            let is_fit = |(at, task)| task != &Task::Moves && !searches[..at].contains(task);
            ensure!(
                !searches.is_empty() && searches.iter().enumerate().all(is_fit),
                "assignments.{name}.searches must list some of bfs, dfs, ids and astar, each once"
            );
        }
        Ok(())
    }
}

impl Changes {
    fn applied_to<'a>(&'a self, usual: Assignment<'a>) -> Assignment<'a> {
        Assignment {
            file: self.file.as_deref().unwrap_or(usual.file),
            function: self.function.as_deref().unwrap_or(usual.function),
            searches: self.searches.as_deref().unwrap_or(usual.searches),
            ..usual
        }
    }
}
