//! Searches side by side, as a table, as CSV or as a chart.
//!
//! ```
//! use rush_hour::Board;
//! use rush_hour::compare::{Row, table};
//! use rush_hour::solve::{Options, Watch};
//!
//! let board = Board::from_letters("...... ...... ...gg1 .....1 .....1 ......")?;
//! let row = Row::measure("test2", &board, &Options::default(), Watch::default())?;
//! assert_eq!(row.counts.checked, 8);
//! assert!(table(&[row]).contains("bfs"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chart;

use std::time::{Duration, Instant};

pub use chart::{Measure, chart};

use crate::Board;
use crate::formats::{printable, spreadsheet_safe};
use crate::heuristics::Heuristic;
use crate::search::{Counts, Repeats};
use crate::solve::{NoGoal, Options, Watch, solve_watched};

/// What one search did on one puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Row {
    /// The puzzle's name.
    pub puzzle: String,
    /// The search's [`label`].
    pub search: String,
    /// `solved`, `unsolvable` or `cutoff`.
    pub status: &'static str,
    /// The path's steps and slides, if one was found.
    pub length: Option<(usize, usize)>,
    /// The work.
    pub counts: Counts,
    /// How long it took. Take it out of every row, and the output has no such column.
    pub time: Option<Duration>,
}

impl Row {
    /// Runs one search. Give `watch` a limit on nodes to cut off one that blows up.
    pub fn measure(
        puzzle: &str,
        board: &Board,
        options: &Options,
        watch: Watch,
    ) -> Result<Self, NoGoal> {
        let begun = Instant::now();
        let solution = solve_watched(board, options, watch)?;
        Ok(Self {
            time: Some(begun.elapsed()),
            puzzle: printable(puzzle).into_owned(),
            search: label(options),
            status: solution.status_name(),
            length: solution.steps().zip(solution.slides),
            counts: solution.counts,
        })
    }

    /// Whether a limit ended the search, so that its counts are only how far it got.
    pub fn is_cutoff(&self) -> bool {
        self.status == "cutoff"
    }

    /// The text under each of [`HEADINGS`].
    fn fields(&self, number: impl Fn(u64) -> String) -> Vec<String> {
        let Counts { checked, created, expanded, peak_frontier, .. } = self.counts;
        let (steps, slides) = self.length.unzip();
        let lengths = [steps, slides].map(|it| it.map(|it| number(it as u64)).unwrap_or_default());
        let words = [self.puzzle.clone(), self.search.clone(), self.status.to_owned()];
        let counts = [checked, created, expanded, peak_frontier].map(&number);
        let time = self.time.map(|time| format!("{:.3}", time.as_secs_f64() * 1e3));
        words.into_iter().chain(lengths).chain(counts).chain(time).collect()
    }
}

const HEADINGS: [&str; 10] = [
    "puzzle",
    "algorithm",
    "status",
    "steps",
    "slides",
    "checked",
    "created",
    "expanded",
    "peak_frontier",
    "time_ms",
];

/// How many columns hold words. The rest hold numbers.
const WORDS: usize = 3;

fn headings(rows: &[Row]) -> &'static [&'static str] {
    let timed = rows.iter().any(|row| row.time.is_some());
    &HEADINGS[..HEADINGS.len() - usize::from(!timed)]
}

/// A search's name, and whatever about it is not the default: `bfs`, `ids:path`, `astar:distance`.
pub fn label(options: &Options) -> String {
    let mut label = options.algorithm.to_string();
    if options.algorithm.is_informed() && options.heuristic != Heuristic::default() {
        label += &format!(":{:?}", options.heuristic);
    }
    if options.algorithm.deepens() && options.repeats != Repeats::default() {
        label += &format!(":{:?}", options.repeats);
    }
    label.to_lowercase()
}

/// A whole number with commas between its thousands.
pub fn grouped(number: impl ToString) -> String {
    let mut digits = number.to_string();
    for place in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(place, ',');
    }
    digits
}

/// The rows in even columns, under their headings.
pub fn table(rows: &[Row]) -> String {
    let headings = headings(rows).iter().map(|heading| heading.replace('_', " ")).collect();
    let lines: Vec<Vec<String>> =
        [headings].into_iter().chain(rows.iter().map(|row| row.fields(grouped))).collect();
    let width = |column: usize| {
        lines.iter().filter_map(|line| line.get(column)).map(|text| text.chars().count()).max()
    };
    let widths: Vec<usize> = (0..HEADINGS.len()).map_while(width).collect();
    let pad = |(column, text): (usize, &String)| match widths[column] {
        width if column < WORDS => format!("{text:<width$}"),
        width => format!("{text:>width$}"),
    };
    let join = |line: &Vec<String>| line.iter().enumerate().map(pad).collect::<Vec<_>>().join("  ");
    lines.iter().map(|line| join(line) + "\n").collect()
}

/// The rows as CSV that is safe to open in a spreadsheet, with a header if that is asked for.
pub fn csv(rows: &[Row], header: bool) -> String {
    let mut writer = csv::WriterBuilder::new().flexible(true).from_writer(Vec::new());
    let header = header.then(|| headings(rows).iter().map(|&it| it.to_owned()).collect());
    for fields in header.into_iter().chain(rows.iter().map(|row| row.fields(|n| n.to_string()))) {
        let fields = fields.iter().map(|field| spreadsheet_safe(field).into_owned());
        writer.write_record(fields).expect("writing to memory cannot fail");
    }
    let bytes = writer.into_inner().expect("writing to memory cannot fail");
    String::from_utf8_lossy(&bytes).into_owned()
}
