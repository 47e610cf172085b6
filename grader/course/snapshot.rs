//! The text of a snapshot, written for a person to review and read back by the grader.
//!
//! It is a list of `key: value` entries, and a value may go on in indented lines. The last entry
//! is a checksum of the rest, because insta takes any text at all for a snapshot.

use std::collections::HashMap;
use std::fmt::Write;

use anyhow::{Context, Result, bail, ensure};
use rush_hour::search::{self, Limits};
use rush_hour::textbook::{Counter, Metered, Tally, fourth, second, third};
use rush_hour::{Board, Metric, Move, with_game};

use super::convention::Convention;
use super::expected::Expected;
use super::rows::ROWS;
use super::trial::BUDGET;
use super::{digest, unfit_for_points};
use crate::run::Task;

const FORMAT: &str = "1";
const PATHS: [&str; 2] = ["path", "path with the last move first"];
const TABLES: [(Task, &str); 2] = [(Task::Bfs, "bfs counts"), (Task::Ids, "ids counts")];
const FIRST_ROUNDS: [&str; 2] = ["(round 0)", "(round 0, past-limit)"];
const TOO_COSTLY: &str = "too costly";

/// Room for the longest name of a search. Two spaces or more end a name.
const NAME_WIDTH: usize = 58;

/// A longer depth-first path is not worth reading.
const LONGEST_SHOWN: usize = 40;

/// Searches `board` in every way, and writes down the results.
pub fn write(board: &Board) -> Result<String> {
    let mut text = format!("format: {FORMAT}\n\nboard:\n{}\n", indented(board.to_string().lines()));
    if board.goal().is_none() {
        let moves = path_lines(&board.legal_moves(), None);
        write!(text, "no goal car: it is never a case\nlegal moves:\n{moves}")?;
    } else {
        write_expected(&mut text, board, &Expected::search(board)?)?;
    }
    Ok(format!("{text}\nchecksum: {}\n", checksum(text.lines())))
}

fn write_expected(text: &mut String, board: &Board, expected: &Expected) -> Result<()> {
    let fit = unfit_for_points(board, expected).map_or("yes".into(), |why| format!("no, {why}"));
    writeln!(text, "fit for points: {fit}\nreachable states: {}", expected.reachable)?;
    let Some(paths) = &expected.paths else {
        return Ok(writeln!(text, "steps: no solution")?);
    };
    writeln!(text, "steps: {}", paths[0].len())?;
    for (key, path) in PATHS.iter().zip(paths) {
        write!(text, "{key}:\n{}", path_lines(path, Some("['exit']")))?;
    }
    write_references(text, board)?;
    for (key, counts) in [("states", &expected.states), ("tree nodes", &expected.tree)] {
        let words: Vec<String> = counts.iter().map(u64::to_string).collect();
        write!(text, "{key} by depth:\n{}", indented(words.chunks(12).map(|line| line.join(" "))))?;
    }
    for (task, key) in TABLES {
        let titles: String = Counter::ALL.map(|it| format!("{:>10}", it.name())).concat();
        writeln!(text, "\n{key}:\n  {:<NAME_WIDTH$}{titles}", "search")?;
        let rows = ROWS.iter().zip(&expected.tallies).filter(|(row, _)| row.task() == task);
        text.extend(rows.map(|(row, tally)| table_line(&row.name(), *tally)));
    }
    let first_rounds = FIRST_ROUNDS.iter().zip(expected.first_rounds);
    text.extend(first_rounds.map(|(name, tally)| table_line(name, Some(tally))));
    // `cargo insta review` leaves the end of a snapshot on the screen.
    let [bfs, ids] = TABLES.map(|(task, _)| {
        expected.count(Convention::all(task)[0]).map_or(TOO_COSTLY.into(), |n| n.to_string())
    });
    let steps = paths[0].len();
    Ok(writeln!(text, "\nin short: steps {steps}, bfs {bfs}, ids {ids}, fit for points: {fit}")?)
}

/// The figures that a person looks for first. The grader reads the tables.
fn write_references(text: &mut String, board: &Board) -> Result<()> {
    with_game!(board, Metric::Steps, |game| {
        let dfs = search::dfs(game, Limits::default(), &mut ());
        let path = game.steps(dfs.path().unwrap_or_default());
        writeln!(text, "dfs: {} steps, {} checked", path.len(), dfs.counts.checked)?;
        if path.len() <= LONGEST_SHOWN {
            text.push_str(&path_lines(&path, Some("['exit']")));
        }
        writeln!(text, "goal tests of the textbook's pseudocode:")?;
        let editions = [
            ("2nd", [second::bfs, second::ids]),
            ("3rd", [third::bfs, third::ids]),
            ("4th", [fourth::bfs, fourth::ids]),
        ];
        for (edition, searches) in editions {
            let [bfs, ids] = searches.map(|search: fn(&Metered<_>) -> _| {
                let meter = Metered::with_budget(game, BUDGET);
                search(&meter);
                let checked = meter.total()[Counter::Checked].to_string();
                if meter.is_spent() { TOO_COSTLY.into() } else { checked }
            });
            writeln!(text, "  {edition} edition: bfs {bfs}, ids {ids}")?;
        }
        Ok(())
    })
}

fn indented(lines: impl Iterator<Item = impl std::fmt::Display>) -> String {
    lines.map(|line| format!("  {line}\n")).collect()
}

fn path_lines(path: &[Move], end: Option<&str>) -> String {
    let items: Vec<String> = path.iter().map(Move::to_string).chain(end.map(Into::into)).collect();
    let lines: Vec<String> = items.chunks(7).map(|line| line.join(", ")).collect();
    format!("  [{}]\n", lines.join(",\n   "))
}

fn table_line(name: &str, tally: Option<Tally>) -> String {
    let figures = |Tally(counts): Tally| counts.map(|count| format!("{count:>10}")).concat();
    format!("  {name:<NAME_WIDTH$}{}\n", tally.map_or(TOO_COSTLY.into(), figures))
}

/// Line ends, blank lines and the spaces around a line are not content: Git and editors change them.
fn checksum<'a>(lines: impl Iterator<Item = &'a str>) -> String {
    digest(lines.map(str::trim).filter(|line| !line.is_empty()))[..16].into()
}

/// The part of a `.snap` file after insta's header.
pub fn body(file: &str) -> Vec<&str> {
    let mut lines = file.lines().map(str::trim_end);
    lines.by_ref().filter(|&line| line == "---").take(2).for_each(drop);
    lines.filter(|line| !line.is_empty()).collect()
}

/// Reads the `.snap` file of `board`. An error's text continues the words "the snapshot".
pub fn read(file: &str, board: &Board) -> Result<Expected> {
    ensure!(!file.trim().is_empty(), "is empty");
    let lines = body(file);
    let entries = Entries::new(&lines);
    match entries.text("format") {
        Ok(format) if format != FORMAT => {
            bail!("has format {format}, but this grader reads format {FORMAT}")
        }
        _ => {}
    }
    let sum = entries.text("checksum").context("is damaged or cut short")?;
    let content = lines.iter().copied().take(lines.len() - 1);
    ensure!(sum == checksum(content), "is damaged: it does not match its checksum");
    let (then, now) = (entries.lines("board")?, board.to_string());
    let same = |(then, now): (&&str, &str)| then.split_whitespace().eq(now.split_whitespace());
    let is_current = then.len() == board.rows() && then.iter().zip(now.lines()).all(same);
    ensure!(is_current, "is stale: the puzzle has changed");
    if board.goal().is_none() {
        return Ok(Expected::default());
    }
    entries.expected().context("is damaged")
}

/// The lines of each entry's value.
struct Entries<'a>(HashMap<&'a str, Vec<&'a str>>);

impl<'a> Entries<'a> {
    fn new(lines: &[&'a str]) -> Self {
        let entry = |lines: &[&'a str]| {
            let (key, value) = lines[0].split_once(':')?;
            let values = [value].into_iter().chain(lines[1..].iter().copied()).map(str::trim);
            Some((key, values.filter(|line| !line.is_empty()).collect()))
        };
        Self(lines.chunk_by(|_, next| next.starts_with(' ')).filter_map(entry).collect())
    }

    fn lines(&self, key: &str) -> Result<&[&'a str]> {
        self.0.get(key).map(Vec::as_slice).with_context(|| format!("it has no \"{key}\""))
    }

    fn text(&self, key: &str) -> Result<String> {
        Ok(self.lines(key)?.join(" "))
    }

    fn numbers(&self, key: &str) -> Result<Vec<u64>> {
        Ok(self.text(key)?.split_whitespace().map(str::parse).collect::<Result<_, _>>()?)
    }

    fn path(&self, key: &str) -> Result<Vec<Move>> {
        let moves = self.text(key)?.replace(", ['exit']", "").replace("['exit']", "");
        Ok(serde_json::from_str(&moves)?)
    }

    /// The rows of a table by name. Those that were too costly are left out.
    fn table(&self, key: &str) -> Result<HashMap<&'a str, Tally>> {
        let row = |line: &&'a str| {
            let (name, figures) = line.split_once("  ")?;
            let mut figures = figures.split_ascii_whitespace().map(|word| word.parse().ok());
            let mut next = || figures.next()?;
            Some((name, Tally([next()?, next()?, next()?, next()?, next()?])))
        };
        Ok(self.lines(key)?.iter().filter_map(row).collect())
    }

    fn expected(&self) -> Result<Expected> {
        let reachable = self.text("reachable states")?.parse()?;
        if self.text("steps")? == "no solution" {
            return Ok(Expected { reachable, ..Expected::default() });
        }
        let (bfs, ids) = (self.table(TABLES[0].1)?, self.table(TABLES[1].1)?);
        let table = |task| if task == Task::Bfs { &bfs } else { &ids };
        let first_round = |name| ids.get(name).copied().context("it has no first round");
        Ok(Expected {
            paths: Some([self.path(PATHS[0])?, self.path(PATHS[1])?]),
            reachable,
            states: self.numbers("states by depth")?,
            tree: self.numbers("tree nodes by depth")?,
            tallies: ROWS.iter().map(|row| table(row.task()).get(&*row.name()).copied()).collect(),
            first_rounds: [first_round(FIRST_ROUNDS[0])?, first_round(FIRST_ROUNDS[1])?],
        })
    }
}
