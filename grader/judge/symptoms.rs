//! Mistakes that show in the form of the answers, with no search to reproduce.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::attempt::Attempt;
use super::lisp::NO_START;
use super::marks::Loss;
use super::mistake::Mistake;
use super::reply::{Exit, Reply, Written};
use super::stage::Stage;
use super::{Diagnosis, Verdict};
use crate::collect::Language;
use crate::course::Puzzle;
use crate::model::Answer;

/// The end of a path as Python prints it.
static AN_ANSWER: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"['"]exit['"]|\d[\])], *\d[\])]"#;
    Regex::new(pattern).expect("the pattern is valid")
});

pub fn diagnose(stage: &mut Stage, language: &Language, runs: &[(&Puzzle, Option<Answer>)]) {
    if has_one_answer(stage) {
        stage.diagnosis.clear();
        return stage.diagnose(Mistake::SameAnswer, |attempt| attempt.solution.is_none());
    }
    let loss = stage.notation.loss();
    for mistake in stage.notation.mistakes() {
        stage.diagnose(mistake, |attempt| attempt.loses(loss));
    }
    let is_written = |attempt: &Attempt, how: &dyn Fn(&Written) -> bool| {
        attempt.solution.is_some() && attempt.reply.written().is_some_and(how)
    };
    let reversed = stage.notation.reversed;
    let lacks_exit =
        |it: &Written| it.exit == Exit::Missing || (it.exit == Exit::First && !reversed);
    let evidence = stage.evidence();
    let has_habit = |how: &dyn Fn(&Written) -> bool| {
        evidence.is_empty() || evidence.iter().any(|attempt| is_written(attempt, how))
    };
    let (no_exit, odd_shape) = (has_habit(&lacks_exit), has_habit(&|it| !it.shape.is_empty()));
    let solves_the_rest = !evidence.is_empty()
        && stage.basis().iter().all(|it| it.solution.is_some() || it.puzzle.board.is_solved());
    if no_exit {
        stage.diagnose(Mistake::NoExit, |attempt| is_written(attempt, &lacks_exit));
    }
    if odd_shape {
        stage.diagnose(Mistake::Shape, |it| is_written(it, &|it| !it.shape.is_empty()));
    }
    if solves_the_rest {
        stage.diagnose(Mistake::SolvedStart, |attempt| {
            let is_odd = |it: &Written| lacks_exit(it) || !it.shape.is_empty();
            let is_misspelt = is_written(attempt, &is_odd) && !no_exit && !odd_shape;
            attempt.puzzle.board.is_solved() && (!attempt.is_shortest() || is_misspelt)
        });
    }
    if stage.evidence().iter().all(|attempt| attempt.solution.is_none()) {
        let is_unlinked = |it: &Written| it.broken.as_deref() == Some(NO_START);
        stage.diagnose(Mistake::NoParents, |it| it.reply.written().is_some_and(is_unlinked));
    }
    // In any other language, printing is a way to answer.
    if *language == Language::Python {
        diagnose_printing(stage, runs);
    }
}

/// Whether the same path came back for every puzzle, of several.
fn has_one_answer(stage: &Stage) -> bool {
    let paths = stage.basis().iter().map(|attempt| attempt.reply.written());
    let paths: Option<Vec<&Written>> = paths.collect();
    let is_first =
        |paths: &[&Written], it: &Written| it.broken.is_none() && it.moves == paths[0].moves;
    paths.is_some_and(|paths| paths.len() > 2 && paths.iter().all(|path| is_first(&paths, path)))
}

fn diagnose_printing(stage: &mut Stage, runs: &[(&Puzzle, Option<Answer>)]) {
    let prints = |attempt: &Attempt| {
        let returns_nothing = matches!(attempt.reply, Reply::NoSolution { count: None, .. })
            || attempt.ended(Verdict::WrongAnswer);
        let run = runs.iter().find(|(puzzle, _)| puzzle.name == attempt.puzzle.name);
        let output = run.and_then(|(_, run)| run.as_ref()).map_or("", |run| &run.output);
        returns_nothing && !attempt.flaws.is_empty() && AN_ANSWER.is_match(output)
    };
    // A search that returns a solution anywhere knows how to return, and is only debugging.
    if stage.evidence().iter().all(|attempt| attempt.solution.is_none())
        && stage.basis().iter().any(prints)
    {
        stage.diagnosis.clear();
        stage.diagnose(Mistake::Printed, prints);
    }
}

/// Points out a `dfs` and a `bfs` that are one search. Its paths' lengths say which it is.
pub fn same_search(bfs: &Stage, dfs: &Stage) -> Option<Diagnosis> {
    let pairs = || bfs.basis().iter().zip(dfs.basis());
    let is_same = pairs().all(|(a, b)| a.solution.is_some() && a.reply == b.reply);
    // On a short path a true depth-first search can do just the same.
    let (telling, _) = pairs().find(|(attempt, _)| attempt.puzzle.expected.steps() > Some(3))?;
    let longer = bfs.basis().iter().find(|attempt| attempt.loses(Loss::Shortest));
    is_same.then(|| match longer {
        Some(attempt) => Mistake::DfsForBfs.shown_by(&attempt.puzzle.name),
        None => Mistake::DfsIsBfs.shown_by(&telling.puzzle.name),
    })
}
