//! `grader DIR`: grades a class on every core, and reports on it.

use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::thread;

use anyhow::{Context, Result, anyhow, bail, ensure};
use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;

use crate::args::Grading;
use crate::collect::{Class, Submission};
use crate::course::Course;
use crate::out::Out;
use crate::pipeline::{Finished, Pipeline, Source, records};
use crate::report::{self, Reports, words};
use crate::run::Runner;
use crate::store::Store;
use crate::{Status, say};

/// Whatever can stop the run is checked before the first program starts.
pub fn grade(args: &Grading) -> Result<Status> {
    let path = args.submissions.as_deref().context("name the submissions to grade")?;
    let course = Course::open(args.course.as_deref())?;
    course.notices.iter().for_each(|notice| say::aside(notice));
    let selection = args.selection();
    selection.check(&course)?;
    let runner = Runner::new(&course.settings.run, &course.boards(), !args.unconfined)?;
    let mut skip = course_paths(&course);
    let runner = runner.hiding(&skip).hiding([path, &args.out]);
    let mut pipeline = Pipeline::new(&course, &selection, runner);

    skip.extend(Out::check(&args.out, path)?);
    skip.extend(args.gradebook.iter().filter_map(|file| file.canonicalize().ok()));
    let class =
        Class::find(path, &pipeline.kinds, &skip).map_err(|it| anyhow!(words::trouble(&it)))?;
    class.notes.iter().for_each(|note| say::aside(&words::download_note(note)));
    ensure!(!class.submissions.is_empty(), "{} holds no submissions", path.display());
    let student = args.student.as_deref().map(|name| find_student(&class, name)).transpose()?;

    let out = Out::lock(&args.out)?;
    let students: Vec<_> = class.submissions.iter().map(|it| &it.student).collect();
    let partial = match (args.partial(), out.admit(&students, path)) {
        (None, Err(_)) if students.len() == 1 => {
            say::aside(
                "This is not the class that was graded here, so its reports stay as they are.",
            );
            Some("one hand-in and not the class".into())
        }
        (None, Err(refusal)) => return Err(refusal),
        (flags, _) => flags,
    };
    pipeline.store = Some(Store(out.progress()));
    start_workers(args.jobs, class.submissions.len())?;
    let open_reports = |partial: Option<String>| {
        let folder = if partial.is_some() { out.for_part() } else { out.for_whole(path)? };
        let (gradebook, column) = (args.gradebook.clone(), args.column.clone());
        let options = report::Options { gradebook, column, partial };
        Reports::open(&folder, &students, &course.settings.report, options)
    };

    let Some(student) = student else {
        let reports = open_reports(partial)?;
        return show(&reports.write(&records(grade_all(&pipeline, &class)))?, args);
    };
    let name = &student.student.name;
    let classmates = class.submissions.par_iter().filter(|other| other.student.name != *name);
    let recalled: Option<Vec<_>> =
        classmates.map(|other| pipeline.grade(other, Source::Store)).collect();
    let alone = recalled.is_none().then(|| format!("--student {name}"));
    let reports = open_reports(partial.or(alone.clone()))?;
    if alone.is_some() {
        say::aside(
            "The rest of the class is not graded or has changed, so its reports stay as they are.",
        );
    }
    let mut finished = recalled.unwrap_or_default();
    let before = class.submissions.iter().take_while(|other| other.student.name != *name).count();
    let place = before.min(finished.len());
    finished.splice(place..place, pipeline.grade(student, Source::Program));
    show(&reports.write(&records(finished))?.only(name), args)
}

/// The course may lie among the submissions, or be the very folder that holds them.
fn course_paths(course: &Course) -> Vec<PathBuf> {
    let parts = [".", "course.toml", "Cargo.toml", "puzzles", "expected"];
    let paths = |dir: &Path| parts.map(|part| dir.join(part).canonicalize().ok());
    course.dir().into_iter().flat_map(paths).flatten().collect()
}

/// By the whole name, else by ID, else by a part of the name that only one student has.
fn find_student<'a>(class: &'a Class, wanted: &str) -> Result<&'a Submission> {
    let wanted = wanted.trim_end_matches('/');
    let tests: [&dyn Fn(&&Submission) -> bool; 3] =
        [&|it| it.student.name == wanted, &|it| it.student.id.as_deref() == Some(wanted), &|it| {
            it.student.name.to_lowercase().contains(&wanted.to_lowercase())
        }];
    for test in tests {
        match class.submissions.iter().filter(test).collect::<Vec<_>>()[..] {
            [] => {}
            [one] => return Ok(one),
            [one, other, ..] => {
                let (one, other) = (&one.student.name, &other.student.name);
                bail!("\"{wanted}\" could be \"{one}\" or \"{other}\". Give the whole name");
            }
        }
    }
    bail!("no submission has \"{wanted}\" in its name or for its ID")
}

fn start_workers(jobs: Option<NonZeroUsize>, submissions: usize) -> Result<()> {
    let jobs = jobs.or(thread::available_parallelism().ok()).map_or(1, NonZeroUsize::get);
    let workers = rayon::ThreadPoolBuilder::new().num_threads(jobs.min(submissions));
    workers.build_global().context("cannot start the workers")
}

fn grade_all(pipeline: &Pipeline, class: &Class) -> Vec<Finished> {
    let total = class.submissions.len();
    let style = ProgressStyle::with_template("Grading {wide_bar} {pos}/{len}, {eta} left");
    let bar = ProgressBar::new(total as u64).with_style(style.expect("the template is valid"));
    bar.tick();
    // One at a time, so that no hand-in waits behind an endless loop while a worker is idle.
    let graded = class
        .submissions
        .par_iter()
        .with_max_len(1)
        .filter_map(|it| pipeline.grade(it, Source::Either));
    let finished: Vec<_> = graded.inspect(|_| bar.inc(1)).collect();
    bar.finish_and_clear();
    let unchanged = finished.iter().filter(|finished| finished.unchanged).count();
    if unchanged > 0 {
        say::aside(&format!("Unchanged since the last run: {unchanged} of {total}."));
    }
    finished
}

fn show(class: &report::Class, args: &Grading) -> Result<Status> {
    if args.json {
        class.notices().for_each(|notice| say::aside(&notice));
    }
    say::with(|mut out| if args.json { class.json(&mut out) } else { class.print(&mut out) })?;
    Ok(if class.any_held() { Status::SomeHeld } else { Status::Done })
}
