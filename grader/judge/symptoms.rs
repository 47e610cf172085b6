//! Mistakes that show in the form of the answers, with no search to reproduce.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::attempt::Attempt;
use super::reply::{Reply, Written};
use super::search::SearchResults;
use crate::model::{Exit, Flaw, Mistake, PathFault, Shape, Verdict};

/// The end of a path as Python prints it.
pub static AN_ANSWER: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r#"['"]exit['"]|\d[\])], *\d[\])]"#;
    Regex::new(pattern).expect("the pattern is valid")
});

pub fn note(search: &mut SearchResults, asked: Shape) {
    if has_one_answer(search) {
        search.signs.clear();
        return search.note(Mistake::SameAnswer, |attempt| attempt.solution.is_none());
    }
    let is_misread =
        |flaw: &Flaw| matches!(flaw, Flaw::Illegal { is_meant: true, .. } | Flaw::ExitFirst);
    for mistake in search.notation.mistakes() {
        search.note(mistake, |attempt| attempt.flaws.iter().any(is_misread));
    }
    let is_written = |attempt: &Attempt, how: &dyn Fn(&Written) -> bool| {
        attempt.solution.is_some() && attempt.reply.written().is_some_and(how)
    };
    let reversed = search.notation.reversed;
    let lacks_exit =
        |it: &Written| it.exit == Exit::Missing || (it.exit == Exit::First && !reversed);
    let evidence = search.evidence();
    let has_habit = |how: &dyn Fn(&Written) -> bool| {
        evidence.is_empty() || evidence.iter().any(|attempt| is_written(attempt, how))
    };
    let (no_exit, odd_shape) = (has_habit(&lacks_exit), has_habit(&|it| !it.departures.is_empty()));
    let solves_the_rest = !evidence.is_empty()
        && search.basis().iter().all(|it| it.solution.is_some() || it.puzzle.board.is_solved());
    if no_exit {
        search.note(Mistake::NoExit, |attempt| is_written(attempt, &lacks_exit));
    }
    if odd_shape {
        search.note(Mistake::Shape, |it| is_written(it, &|it| !it.departures.is_empty()));
    }
    if solves_the_rest {
        search.note(Mistake::SolvedStart, |attempt| {
            let is_odd = |it: &Written| lacks_exit(it) || !it.departures.is_empty();
            let is_misspelt = is_written(attempt, &is_odd) && !no_exit && !odd_shape;
            attempt.puzzle.board.is_solved() && (!attempt.is_shortest() || is_misspelt)
        });
    }
    if search.evidence().iter().all(|attempt| attempt.solution.is_none()) {
        let is_unlinked = |it: &Written| it.broken == Some(PathFault::NoStart);
        search.note(Mistake::NoParents, |it| it.reply.written().is_some_and(is_unlinked));
    }
    // Where the answer has another shape, printing is a way to answer.
    if asked == Shape::Returned {
        diagnose_printing(search);
    }
}

/// Whether the same path came back for every puzzle, of several.
fn has_one_answer(search: &SearchResults) -> bool {
    let paths = search.basis().iter().map(|attempt| attempt.reply.written());
    let paths: Option<Vec<&Written>> = paths.collect();
    let is_first =
        |paths: &[&Written], it: &Written| it.broken.is_none() && it.moves == paths[0].moves;
    paths.is_some_and(|paths| paths.len() > 2 && paths.iter().all(|path| is_first(&paths, path)))
}

fn diagnose_printing(search: &mut SearchResults) {
    let prints = |attempt: &Attempt| {
        let returns_nothing = matches!(attempt.reply, Reply::NoSolution { count: None, .. })
            || attempt.ended(Verdict::WrongAnswer);
        let output = attempt.answer.map_or("", |answer| &answer.output);
        returns_nothing && !attempt.flaws.is_empty() && AN_ANSWER.is_match(output)
    };
    // A search that returns a solution anywhere knows how to return, and is only debugging.
    if search.evidence().iter().all(|attempt| attempt.solution.is_none())
        && search.basis().iter().any(prints)
    {
        search.signs.clear();
        search.note(Mistake::Printed, prints);
    }
}
