//! Builds an autograder for Gradescope, and is what that autograder runs there.

mod bundle;

use std::path::Path;

use anyhow::{Context, Result, anyhow};

use crate::collect::Submission;
use crate::course::{Course, Selection};
use crate::model::Record;
use crate::pipeline::{Pipeline, Source, records};
use crate::report::gradescope::Results;
use crate::report::{self, words};
use crate::run::Runner;
use crate::say;

pub use bundle::{Options, build};

/// Grades `root/submission` by `root/source/course`, into `root/results/results.json`.
pub fn grade(root: &Path) -> Result<()> {
    let path = root.join("results/results.json");
    let write = |results: &Results| {
        let json = serde_json::to_vec_pretty(results)?;
        report::replace(&path, &json).with_context(|| format!("cannot write {}", path.display()))
    };
    // Gradescope may end the run at any moment, and this is then what it finds.
    write(&Results::unfinished())?;
    let record = record(root)?;
    let results = Results::of(&record);
    write(&results)?;
    // Gradescope shows what is printed to the course's staff alone.
    results.for_staff.iter().try_for_each(|line| say::result(line))
}

fn record(root: &Path) -> Result<Record> {
    let course = Course::open(Some(&root.join("source").join(bundle::COURSE)))?;
    let selection = Selection::default();
    let runner = runner(&course)?.hiding([root]);
    let submission =
        Submission::at(&root.join("submission")).map_err(|it| anyhow!(words::trouble(&it)))?;
    let finished = Pipeline::new(&course, &selection, runner).grade(&submission, Source::Program);
    Ok(records(Vec::from_iter(finished)).remove(0))
}

/// Gradescope's kernel may be too old for Landlock. `run_autograder` has closed the course and the
/// results to other users, and its container holds nothing else, so another user will do.
fn runner(course: &Course) -> Result<Runner> {
    let (settings, boards) = (&course.settings.run, course.boards());
    Runner::new(settings, &boards, true).or_else(|fault| {
        let runner = Runner::as_stranger(settings, &boards).map_err(|_| fault)?;
        say::result("This kernel has no Landlock, so the program runs as the user nobody.")?;
        Ok(runner)
    })
}
