use rush_hour::textbook::{Counter, Metered, fourth, second, third};
use rush_hour::{Game, Metric};

use super::puzzle::unfit_for_points;
use super::*;
use crate::model::Task;

/// Makes and checks the files in `expected/`: `cargo insta test`, then `cargo insta review`.
#[test]
fn each_puzzle_matches_its_snapshot() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(root.join("expected"));
    settings.set_prepend_module_to_snapshot(false);
    settings.set_omit_expression(true);
    let _bound = settings.bind_to_scope();
    for (name, board) in Files::read(root).unwrap().boards().unwrap() {
        insta::assert_snapshot!(name, Snapshot::search(&board).unwrap().text(&board));
    }
}

impl Course {
    /// The built-in course with a change to the text of its settings.
    pub fn with_settings(change: impl Fn(&str) -> String) -> Result<Self> {
        with_file(SETTINGS, |text| Some(change(text)))
    }
}

/// The built-in course with one file changed or removed. Puzzles that the settings do not name are
/// left out, so that dropping one in upsets no test but that of the snapshots.
fn with_file(path: &str, change: impl Fn(&str) -> Option<String>) -> Result<Course> {
    let mut files = Files::built_in();
    let settings = files.text(SETTINGS).unwrap();
    files.0.retain(|(name, _)| {
        files::puzzle_name(name).is_none_or(|puzzle| {
            settings.contains(&format!("\n{puzzle} = ")) || puzzle == "tiny-4x1"
        })
    });
    let changed = change(&files.text(path).unwrap_or_default());
    files.0.retain(|(name, _)| name != path);
    files.0.extend(changed.map(|text| (path.into(), text.into_bytes())));
    files.0.sort();
    Course::new(files, None)
}

fn refusal(course: Result<Course>) -> String {
    format!("{:#}", course.map(drop).unwrap_err())
}

const TEST3: &str = "expected/test3.snap";

/// An edited snapshot with its checksum put right, as if a person had accepted it.
fn signed(file: &str) -> String {
    let (signed, _) = file.rsplit_once("checksum").unwrap();
    let lines = signed.lines().skip(3).map(str::trim).filter(|line| !line.is_empty());
    format!("{signed}checksum = \"{}\"\n", &digest(lines)[..16])
}

fn count(course: &Course, puzzle: &str, task: Task, convention: &str) -> Option<i64> {
    course.puzzle(puzzle).unwrap().expected.count(Convention::named(task, convention).unwrap())
}

/// The figures are those of separate, plain programs.
#[test]
fn a_convention_gives_its_known_count_whether_the_snapshot_holds_it_or_not() {
    let course = Course::with_settings(str::to_owned).unwrap();
    for (puzzle, task, convention, known) in [
        ("test3", Task::Bfs, "checked", Some(43)),
        ("test3", Task::Bfs, "removed skip-both", Some(80)),
        ("test4", Task::Bfs, "removed skip-both", Some(3675)),
        ("test3", Task::Bfs, "checked skip-explored", Some(203)),
        ("test3", Task::Ids, "checked skip-path", Some(5675)),
        ("test3", Task::Ids, "checked skip-parent", Some(7588)),
        ("test3", Task::Ids, "checked skip-round on-push", Some(281)),
        ("test4", Task::Ids, "checked skip-nothing last-first", None),
        ("unsolvable", Task::Bfs, "checked", None),
    ] {
        assert_eq!(count(&course, puzzle, task, convention), known, "{convention} on {puzzle}");
    }
}

#[test]
fn each_editions_convention_counts_the_goal_tests_of_its_pseudocode() {
    let course = Course::with_settings(str::to_owned).unwrap();
    for puzzle in course.puzzles.iter().filter(|puzzle| !puzzle.is_extra()) {
        let game: Game = Game::new(&puzzle.board, Metric::Steps);
        let goal_tests = |search: fn(&Metered<_>) -> _| {
            let meter = Metered::new(&game);
            search(&meter);
            Some(meter.total()[Counter::Checked] as i64)
        };
        let counts = |task| {
            ["2nd-edition", "3rd-edition", "4th-edition"]
                .map(|it| count(&course, &puzzle.name, task, it))
        };
        assert_eq!(counts(Task::Bfs), [second::bfs, third::bfs, fourth::bfs].map(goal_tests));
        assert_eq!(counts(Task::Ids), [second::ids, third::ids, fourth::ids].map(goal_tests));
    }
}

#[test]
fn a_reviewed_figure_stands_where_a_search_would_give_another() {
    let edited =
        |text: &str| text.replacen("33056", "33000", 1).replace("counts = [", "counts = [1");
    let course = with_file(TEST3, |text| Some(signed(&edited(text)))).unwrap();
    assert_eq!(count(&course, "test3", Task::Ids, "3rd-edition"), Some(33_000));
    assert!(!course.puzzle("test3").unwrap().expected.possible.contains(&43));
}

#[test]
fn a_missing_empty_damaged_or_stale_snapshot_stops_the_run() {
    let says = |change: fn(&str) -> Option<String>, words: &str| {
        let refusal = refusal(with_file(TEST3, change));
        assert!(refusal.contains(&format!("{TEST3} {words}")), "{refusal}");
    };
    says(|_| None, "is missing");
    says(|_| Some(String::new()), "is empty");
    says(|_| Some("junk".into()), "is damaged");
    says(|text| Some(text.replacen(" 43,", " 44,", 1)), "is damaged");
    says(|text| Some(format!("{text}<<<<<<< HEAD\n")), "is damaged");
    says(|text| Some(signed(&text.replace("format = 2", "format = 3"))), "has format 3");
    says(|text| Some(signed(&text.replace("path = [", "path = "))), "is damaged");
    says(|text| Some(signed(&text.replacen(" 43,", " 44,", 1))), "has a path or a count that");
    says(|_| Files::built_in().text("expected/test2.snap"), "is stale");
    let moved = with_file("puzzles/test1.text", |text| Some(text.replace("0 g g 0", "g g 0 0")));
    assert!(refusal(moved).contains("expected/test1.snap is stale"));
}

#[test]
fn a_snapshot_that_is_cut_short_anywhere_is_refused() {
    let (files, boards) = (Files::built_in(), Files::built_in().boards().unwrap());
    let (text, test3) = (files.text(TEST3).unwrap(), boards.iter().find(|it| it.0 == "test3"));
    for end in (0..text.trim_end().len()).rev().step_by(7) {
        assert!(Snapshot::read(&text[..end], &test3.unwrap().1).is_err(), "cut at {end}");
    }
}

#[test]
fn a_course_that_was_saved_on_windows_opens() {
    for path in [TEST3, SETTINGS, "puzzles/test3.text"] {
        let windows = |text: &str| Some(format!("\u{feff}{}", text.replace('\n', "\r\n")));
        let course = with_file(path, windows).unwrap();
        assert_eq!(course.puzzle("test3").unwrap().expected.steps(), Some(7), "{path}");
    }
}

#[test]
fn a_bad_setting_is_an_error_that_names_it() {
    for (from, to, named) in [
        ("points = 80", "pionts = 80", "pionts"),
        ("points = 80", "points = nan", "points is NaN"),
        ("format = 1", "format = 2", "format is 2"),
        ("format = 1", "", "format = 1"),
        ("legal = 4", "legal = -4", "shares.legal"),
        ("test3 = { weight", "test3 = { wieght", "wieght"),
        ("test3 = ", "test33 = ", "test33"),
        ("test3 = ", "tiny-4x1 = ", "no goal car"),
        ("# file = \"hw2.lisp", "file = \"../hw2.lisp", "assignments.cmsc471.file"),
        ("# function = \"RushHour", "function = \"Rush Hour", "assignments.cs440.function"),
        ("# searches = [\"bfs\", \"ids\"]", "searches = []", "assignments.cs440.searches"),
        ("# searches = [\"bfs\", \"ids\"]", "searches = [\"bfs\", \"bfs\"]", "each once"),
        ("# searches = [\"bfs\", \"ids\"]", "searches = [\"ucs\"]", "ucs"),
        ("memory_mb", "memory", "`memory`"),
        ("essay_points", "essay", "`essay`"),
        ("# bfs = \"checked\"", "bfs = \"checked skip-path\"", "conventions.bfs"),
        ("order = 10", "order = 101", "prices.order"),
        ("# counts-0123abcd = \"reject\"", "counts-0123abcd = \"yes\"", "yes"),
        ("# counts-0123abcd", "points", "points"),
    ] {
        let refusal = refusal(Course::with_settings(|text| text.replace(from, to)));
        assert!(refusal.contains(named), "{refusal}");
    }
}

#[test]
fn the_settings_file_shows_the_defaults() {
    let mut shown = Course::with_settings(str::to_owned).unwrap().settings;
    shown.puzzles.clear();
    pretty_assertions::assert_eq!(format!("{shown:#?}"), format!("{:#?}", Settings::default()));
}

#[test]
fn every_puzzle_with_points_is_fit_for_them_and_has_every_count() {
    let course = Course::with_settings(str::to_owned).unwrap();
    for puzzle in course.puzzles.iter().filter(|puzzle| !puzzle.is_extra()) {
        assert_eq!(unfit_for_points(&puzzle.board, &puzzle.expected), None, "{}", puzzle.name);
        assert!((0..ROWS.len()).all(|row| puzzle.expected.tally(row).is_some()), "{}", puzzle.name);
    }
}

#[test]
fn a_new_puzzle_is_a_case_once_its_snapshot_is_accepted_and_not_before() {
    let dir = tempfile::tempdir().unwrap();
    let (dir, write) = (dir.path(), |path: PathBuf, text| std::fs::write(path, text).unwrap());
    std::fs::create_dir(dir.join("puzzles")).unwrap();
    write(dir.join(SETTINGS), "format = 1");
    write(dir.join("puzzles/mine.text"), include_str!("../../puzzles/jam1.text"));
    write(dir.join("puzzles/odd.text"), "1 3\ng g 0\n");
    assert!(refusal(Course::open(Some(dir))).contains("grader snapshot"));
    let (pending, _) = write_pending_snapshots(dir).unwrap();
    assert!(refusal(Course::open(Some(dir))).contains("A new one waits"));
    for path in pending {
        std::fs::rename(&path, path.with_extension("")).unwrap();
    }
    let puzzles = Course::open(Some(dir)).unwrap().puzzles;
    let weights: Vec<_> = puzzles.iter().map(|puzzle| (&*puzzle.name, puzzle.weight)).collect();
    assert_eq!(weights, [("mine", 5.0), ("odd", 0.0)]);
    assert_eq!(write_pending_snapshots(dir).unwrap().0, Vec::<PathBuf>::new());
    write(dir.join("puzzles/notepad.text.txt"), "1 3\ng g 0\n");
    assert!(refusal(Course::open(Some(dir))).contains("name it NAME.text"));
}

#[test]
fn init_makes_the_built_in_course_and_overwrites_nothing() {
    let dir = tempfile::tempdir().unwrap();
    let dir = dir.path().join("new/course");
    init(&dir).unwrap();
    assert!(Files::read(&dir).unwrap().0 == Files::built_in().0);
    std::fs::write(dir.join(SETTINGS), "points = 1").unwrap();
    assert!(init(&dir).unwrap_err().to_string().contains("already exists"));
    assert_eq!(std::fs::read_to_string(dir.join(SETTINGS)).unwrap(), "points = 1");
}
