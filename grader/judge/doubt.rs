//! Counts that are possible but unexplained: a person decides, once for all who have the same.

use super::attempt::Attempt;
use super::marks::{Loss, round};
use super::stage::Stage;
use super::task_name;
use crate::course::{Course, Ruling, digest};

/// A question for the instructor.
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
    format!("{} on {}", task_name(stage.task), counts.join(", "))
}
