//! A snapshot's text, laid out for a person to read in one screen.

use std::fmt::{self, Display, Formatter};

use rush_hour::textbook::Counter;
use rush_hour::{Board, Move};

use super::{Dfs, FORMAT, Snapshot, checksum};
use crate::course::convention::Convention;
use crate::course::expected::Expected;
use crate::course::puzzle::unfit_for_points;
use crate::course::rows::reviewed_rows;
use crate::model::Task;

impl Snapshot {
    /// What goes under insta's header.
    pub fn text(&self, board: &Board) -> String {
        let text = Page { snapshot: self, board, expected: Expected::new(board, self) }.to_string();
        format!("{text}checksum = \"{}\"\n", checksum(&text.lines().collect::<Vec<_>>()))
    }
}

struct Page<'a> {
    snapshot: &'a Snapshot,
    board: &'a Board,
    expected: Expected,
}

impl Display for Page<'_> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        writeln!(f, "format = {FORMAT}\nboard = '''\n{}'''", self.board)?;
        if self.board.goal().is_none() {
            let moves = self.board.legal_moves();
            writeln!(f, "legal_moves = {}", list(moves.iter().map(Move::to_string), 7))?;
            return writeln!(f, "# No points: it has no goal car `g`, so it is never a case.");
        }
        writeln!(f, "reachable_states = {}", self.snapshot.reachable_states)?;
        if let Some(paths) = &self.expected.paths {
            self.solution(f, paths)?;
            self.table(f, Task::Bfs)?;
            self.table(f, Task::Ids)?;
        }
        // `cargo insta review` leaves the end of a snapshot on the screen.
        match unfit_for_points(self.board, &self.expected) {
            None => {
                writeln!(f, "\n# Fit for points: it has the default weight unless it is given one.")
            }
            Some(why) => writeln!(
                f,
                "\n# NOT fit for points: {why}.\n\
                 # It is graded only if it is given a weight under [puzzles] in course.toml."
            ),
        }
    }
}

impl Page<'_> {
    fn solution(&self, f: &mut Formatter, paths: &[Vec<Move>; 2]) -> fmt::Result {
        let Snapshot { dfs: Dfs { steps, checked }, possible_counts, .. } = self.snapshot;
        writeln!(f, "steps = {}", paths[0].len())?;
        for (key, path) in ["path", "last_first_path"].iter().zip(paths) {
            let items = path.iter().map(Move::to_string).chain(["['exit']".into()]);
            writeln!(f, "{key} = {}", list(items, 6))?;
        }
        writeln!(f, "dfs = {{ steps = {steps}, checked = {checked} }}")?;
        let numbers = |numbers: &[u64]| list(numbers.iter().map(u64::to_string), 14);
        writeln!(f, "states_by_depth = {}", numbers(&self.snapshot.states_by_depth))?;
        writeln!(f, "tree_nodes_by_depth = {}", numbers(&self.snapshot.tree_nodes_by_depth))?;
        let possible = numbers(&possible_counts.unwrap_or_default());
        writeln!(
            f,
            "possible_counts = {possible} # the least and the greatest of an honest search"
        )?;
        let titles = Counter::ALL.map(|counter| format!("{:>10}", counter.name())).concat();
        writeln!(f, "\n{:29}{titles}", "#")
    }

    fn table(&self, f: &mut Formatter, task: Task) -> fmt::Result {
        for row in reviewed_rows().filter(|row| row.task() == task) {
            let (task_name, name) = (task.word(), row.name());
            let key = if name.contains(' ') { format!("'{name}'") } else { name };
            write!(f, "{:<26} = ", format!("{task_name}.{key}"))?;
            let Some(tally) = self.snapshot.tally(row).flatten() else {
                writeln!(f, "[] # too costly")?;
                continue;
            };
            write!(f, "[{}]", tally.0.map(|figure| format!("{figure:>9}")).join(","))?;
            let editions = Convention::editions(task).filter(|(_, it)| it.search() == row.search);
            let (names, conventions): (Vec<_>, Vec<_>) = editions.unzip();
            if let Some(count) = conventions.first().and_then(|&it| self.expected.count(it)) {
                write!(f, " # {}: {count}", names.join(", "))?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

/// A list in brackets, with `across` items to a line.
fn list(items: impl Iterator<Item = String>, across: usize) -> String {
    let items: Vec<String> = items.collect();
    let lines: Vec<String> = items.chunks(across).map(|line| line.join(", ")).collect();
    format!("[{}]", lines.join(",\n  "))
}
