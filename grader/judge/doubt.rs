//! Answers that may be right in a way that the grader cannot check, so that a person decides.

use super::Case;
use super::attempt::Attempt;
use super::marks::{Loss, round};
use super::reply::Reply;
use super::stage::Stage;
use crate::course::{Course, Ruling, digest};
use crate::model::{Answer, Cause, Ending, Task};
use crate::report::words;

/// Counts that are possible but unexplained. One ruling settles all who have the same.
pub struct Doubt {
    pub group: String,
    pub reason: String,
}

/// Applies the settings' ruling on these counts, or says what there is to rule on.
pub fn settle(stages: &mut [Stage], course: &Course, notes: &mut Vec<String>) -> Option<Doubt> {
    let doubtful: Vec<&Stage> = stages.iter().filter(|stage| stage.is_in_doubt()).collect();
    let at_stake = doubtful.iter().flat_map(|stage| &stage.attempts);
    let at_stake: f64 = (at_stake.filter(|attempt| attempt.loses(Loss::Doubt)))
        .map(|attempt| course.case_points(attempt.puzzle))
        .sum();
    let shares = &course.settings.shares;
    let at_stake = round(at_stake * shares.count / shares.sum());
    if at_stake == 0.0 {
        return None;
    }
    let counts = doubtful.iter().map(|stage| counts(stage)).collect::<Vec<_>>().join("; ");
    let group = format!("counts-{}", &digest([&counts])[..8]);
    let Some(&ruling) = course.settings.groups.get(&group) else {
        let settings = match course.dir() {
            Some(_) => "course.toml",
            None => "a course made by `grader init`",
        };
        let reason = format!(
            "The paths are right, but no known convention gives the counts of {counts}. It may be \
             a correct program; {at_stake} points depend on it. To accept all hand-ins with \
             these counts, add the line {group} = \"accept\" under [groups] in {settings}, or \
             write \"reject\" to take off the counts' share."
        );
        return Some(Doubt { group, reason });
    };
    for attempt in stages.iter_mut().flat_map(|stage| &mut stage.attempts) {
        attempt.flaws.retain(|flaw| flaw.loss != Loss::Doubt || ruling == Ruling::Reject);
        for flaw in attempt.flaws.iter_mut().filter(|flaw| flaw.loss == Loss::Doubt) {
            flaw.loss = Loss::Count;
        }
    }
    let verb = if ruling == Ruling::Accept { "accepted" } else { "rejected" };
    notes.push(format!("Your counts follow no known convention, and the course has {verb} them."));
    None
}

/// The group's name is a hash of this text, so a change to it would void instructors' rulings.
fn counts(stage: &Stage) -> String {
    let count = |it: &&Attempt| Some(format!("{} {}", it.puzzle.name, it.count()?));
    let counts: Vec<String> = stage.evidence().iter().filter_map(count).collect();
    format!("{} on {}", stage.task.word(), counts.join(", "))
}

/// The reason to hold Lisp nodes that cannot be followed, if there are any.
pub fn unreadable_nodes(stages: &[Stage]) -> Option<String> {
    stages.iter().flat_map(Stage::basis).find_map(|attempt| match &attempt.reply {
        Reply::Opaque(shown) => Some(format!(
            "On {} it reports success, but with nodes or boards of its own design, which the \
             grader cannot follow. Check its paths by hand. It returned {shown}",
            attempt.puzzle.name
        )),
        _ => None,
    })
}

/// The reason to hold a program that may never have been tried as its author meant.
pub fn not_tried(answers: &[(String, Answer)]) -> Option<String> {
    answers.iter().find_map(|(puzzle, answer)| {
        let Ending::Crashed(crash) = &answer.ending else { return None };
        let why = crash.chain().find_map(|crash| match &crash.cause {
            Cause::NotForSbcl => Some(format!(
                "On {puzzle} it reaches a form that SBCL cannot compile, which is either a mistake or \
                 something that only CLISP accepts. To find out, grade it with lisp = \"clisp\" under \
                 [run] in course.toml."
            )),
            Cause::DoesNotCompile { .. } => Some("No Python that is installed can read it. If it is written for another, install that.".into()),
            Cause::NoFunction { .. } => Some("The grader could not call it.".into()),
            Cause::MissingModule(name) => Some(format!("It imports {name}. If that is a file, such as the starter, put it beside the program. If it is a package, install it, and not with --user.")),
            Cause::Refused => Some(format!("On {puzzle} it tries something that confinement does not allow. Read it, and if you trust it, grade it with --student and --unconfined.")),
            _ => None,
        })?;
        Some(format!("{why}\n{}", words::crash(crash)))
    })
}

/// The reason to hold a score under half that no recognised mistake accounts for.
pub fn low_score(cases: &[Case], explained_loss: f64, max_score: f64) -> Option<String> {
    let score: f64 = cases.iter().map(|case| case.points).sum();
    let worst =
        cases.iter().filter(|case| case.points < case.max_points).min_by_key(|it| it.verdict)?;
    (round(2.0 * score) < max_score && 2.0 * explained_loss <= max_score).then(|| {
        format!(
            "It earns under half marks, and the grader cannot say why. On {}:\n{}",
            worst.puzzle, worst.feedback
        )
    })
}

/// The reason to hold Lisp searches that give up just as a depth limit would make them, and the
/// points at stake. The assignment allows a limit, and not every one can be lifted from outside.
pub fn depth_limit(stages: &[Stage], course: &Course) -> Option<(String, f64)> {
    let [bfs, dfs @ Stage { task: Task::Dfs, .. }] = stages else { return None };
    let longest_solved = |stage: &Stage| {
        let solved = stage.basis().iter().filter(|attempt| attempt.solution.is_some());
        solved.filter_map(|attempt| attempt.puzzle.expected.steps()).max()
    };
    let (mut names, mut at_stake) = (Vec::new(), 0.0);
    for stage in [bfs, dfs] {
        for attempt in stage.basis().iter().filter(|attempt| attempt.loses(Loss::All)) {
            // A limit stops a bfs only beyond all that it solves. It can stop a dfs anywhere.
            let is_too_deep =
                stage.task == Task::Dfs || attempt.puzzle.expected.steps() > longest_solved(bfs);
            let gave_up = matches!(attempt.reply, Reply::NoSolution { .. });
            if !gave_up || !is_too_deep || longest_solved(stage) <= Some(1) {
                return None;
            }
            names.push(format!("{} {}", attempt.puzzle.name, stage.task.word()));
            at_stake += course.case_points(attempt.puzzle);
        }
    }
    let reason = format!(
        "It finds legal paths, but returns FAIL for {}. It may have a depth limit that could not \
         be lifted, which the assignment allows. If it has none, take {} points off.",
        names.join(", "),
        round(at_stake)
    );
    (!names.is_empty()).then_some((reason, at_stake))
}
