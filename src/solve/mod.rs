//! Any search on any board, chosen at run time.
//!
//! ```
//! use rush_hour::Board;
//! use rush_hour::solve::{Algorithm, Options, solve};
//!
//! let board = Board::from_letters("...... ...... ...gg1 .....1 .....1 ......")?;
//! let solution = solve(&board, &Options { algorithm: Algorithm::Ids, ..Options::default() })?;
//! assert_eq!((solution.steps(), solution.counts.checked), (Some(2), 12));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod batch;
mod story;
mod watch;

use std::fmt;

use serde::Serialize;

use crate::bitboard::Word;
use crate::game::{Action, State};
use crate::heuristics::{Estimator, Heuristic};
use crate::search::{self, Counts, Cutoff, Limits, Observer, Repeats, Status};
use crate::{Board, Game, Metric, Move, with_game};
pub use story::story;
use watch::Watcher;
pub use watch::{Event, Watch};

/// A search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Algorithm {
    /// Breadth-first search.
    #[default]
    Bfs,
    /// Depth-first search. Its path is seldom a shortest one.
    Dfs,
    /// Iterative deepening.
    Ids,
    /// A*.
    Astar,
    /// IDA*.
    Idastar,
}

impl Algorithm {
    /// All five.
    pub const ALL: [Self; 5] = [Self::Bfs, Self::Dfs, Self::Ids, Self::Astar, Self::Idastar];

    /// Whether it searches in rounds, and so has a rule for [`Repeats`].
    pub const fn deepens(self) -> bool {
        matches!(self, Self::Ids | Self::Idastar)
    }

    /// Whether it uses a [`Heuristic`].
    pub const fn is_informed(self) -> bool {
        matches!(self, Self::Astar | Self::Idastar)
    }
}

impl fmt::Display for Algorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["bfs", "dfs", "ids", "astar", "idastar"][*self as usize])
    }
}

/// How to search. The default is breadth-first search in steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Which search.
    pub algorithm: Algorithm,
    /// What one action is, for the path's length and for the limit on depth.
    pub metric: Metric,
    /// What a search that [deepens](Algorithm::deepens) skips.
    pub repeats: Repeats,
    /// What an [informed](Algorithm::is_informed) search is guided by.
    pub heuristic: Heuristic,
    /// Where to give up.
    pub limits: Limits,
}

impl Options {
    /// Whether the search keeps no table of states, so that its work has no useful bound.
    pub fn forgets(&self) -> bool {
        self.algorithm.deepens() && matches!(self.repeats, Repeats::None | Repeats::Path)
    }
}

/// How a search ended, with its path written out in steps.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// The answer.
    pub status: Status<Move>,
    /// The work.
    pub counts: Counts,
    /// How many slides the path makes, if there is one.
    pub slides: Option<usize>,
    /// Whether the search was called off because breadth-first search had shown the board to be
    /// unsolvable. One that [forgets](Options::forgets) may never find that out for itself.
    pub called_off: bool,
}

impl Solution {
    /// The path, if one was found.
    pub fn path(&self) -> Option<&[Move]> {
        match &self.status {
            Status::Solved(path) => Some(path),
            Status::Unsolvable | Status::Cutoff(_) => None,
        }
    }

    /// How many steps the path has, if there is one.
    pub fn steps(&self) -> Option<usize> {
        self.path().map(<[Move]>::len)
    }

    /// The limit that ended the search, if one did.
    pub fn cutoff(&self) -> Option<Cutoff> {
        match self.status {
            Status::Cutoff(cutoff) => Some(cutoff),
            Status::Solved(_) | Status::Unsolvable => None,
        }
    }

    /// What a search that was cut off has learned: no solution has fewer actions than this.
    pub fn at_least(&self, options: &Options) -> Option<u32> {
        match (self.cutoff()?, options.algorithm) {
            (Cutoff::Depth, _) => options.limits.depth?.checked_add(1),
            (_, Algorithm::Bfs | Algorithm::Ids) => Some(self.counts.deepest),
            _ => None,
        }
    }

    /// The status as one word: `solved`, `unsolvable` or `cutoff`.
    pub fn status_name(&self) -> &'static str {
        match self.status {
            Status::Solved(_) => "solved",
            Status::Unsolvable => "unsolvable",
            Status::Cutoff(_) => "cutoff",
        }
    }
}

/// A board that cannot be searched, because nothing would count as solving it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the board has no goal car")]
pub struct NoGoal;

/// How many nodes a search that forgets may check on a board that is known to be unsolvable.
const FUTILE_NODES: u64 = 1_000_000;

/// Searches `board`.
pub fn solve(board: &Board, options: &Options) -> Result<Solution, NoGoal> {
    solve_watched(board, options, Watch::default())
}

/// Searches `board`, with a trace, reports of progress or a limit on nodes.
pub fn solve_watched(board: &Board, options: &Options, watch: Watch) -> Result<Solution, NoGoal> {
    board.goal().ok_or(NoGoal)?;
    Ok(with_game!(board, options.metric, |game| solve_game(board, game, options, watch)))
}

fn solve_game<W: Word>(
    board: &Board,
    game: &Game<W>,
    options: &Options,
    mut watch: Watch,
) -> Solution {
    let futile = options.forgets() && options.limits.depth.is_none() && {
        let mut watcher = Watcher::new(game, watch.without_trace());
        search::bfs(game, options.limits, &mut watcher).status == Status::Unsolvable
    };
    if futile {
        watch.nodes = Some(watch.nodes.map_or(FUTILE_NODES, |nodes| nodes.min(FUTILE_NODES)));
    }
    let outcome = if watch.is_idle() {
        run(game, options, &mut ())
    } else {
        run(game, options, &mut Watcher::new(game, watch))
    };
    let called_off = futile && outcome.status != Status::Unsolvable;
    let status = match outcome.status {
        Status::Solved(actions) => Status::Solved(game.steps(&actions)),
        Status::Cutoff(cutoff) if !futile => Status::Cutoff(cutoff),
        Status::Cutoff(_) | Status::Unsolvable => Status::Unsolvable,
    };
    let solution = Solution { status, counts: outcome.counts, slides: None, called_off };
    Solution { slides: solution.path().map(|path| board.slides(path)), ..solution }
}

fn run<W: Word>(
    game: &Game<W>,
    options: &Options,
    observer: &mut impl Observer<State<W>, Action>,
) -> search::Outcome<Action> {
    let Options { repeats, heuristic, limits, .. } = *options;
    let estimate = || {
        let estimator = Estimator::new(game);
        move |state: &State<W>| estimator.estimate(heuristic, state)
    };
    match options.algorithm {
        Algorithm::Bfs => search::bfs(game, limits, observer),
        Algorithm::Dfs => search::dfs(game, limits, observer),
        Algorithm::Ids => search::ids(game, repeats, limits, observer),
        Algorithm::Astar => search::astar(game, estimate(), limits, observer),
        Algorithm::Idastar => search::idastar(game, estimate(), repeats, limits, observer),
    }
}
