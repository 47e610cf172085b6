//! Rush Hour as a search [`Problem`].

mod table;

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::bitboard::{Grid, Joints, Wide, Word};
use crate::board::{Board, Move};
use crate::search::Problem;
use table::Table;

/// What one action is, and so what a shortest path has fewest of.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Metric {
    /// One vehicle moves one cell, as in both assignments.
    #[default]
    Steps,
    /// One vehicle moves any distance, as in the boxed game.
    Slides,
}

// ANCHOR: state
/// Where all the vehicles are, in a few words that are cheap to copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State<W> {
    joints: Joints<W>,
    /// The same position as a number, with one digit for each vehicle's offset.
    number: u64,
}
// ANCHOR_END: state

impl<W: Word> State<W> {
    /// The position as sets of cells, for use with [`Game::grid`].
    pub fn joints(&self) -> Joints<W> {
        self.joints
    }
}

/// The number follows from the joints, and is one word where they may be eight.
impl<W> Hash for State<W> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.number);
    }
}

/// A step or a slide. It has meaning only to the [`Game`] that gave it: see [`Game::steps`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Action(u16);

/// A board made ready to search. [`with_game!`](crate::with_game) picks the fastest word for it.
#[derive(Clone, Debug)]
pub struct Game<W = Wide> {
    board: Board,
    metric: Metric,
    grid: Grid<W>,
    table: Table<W>,
}

impl<W: Word> Game<W> {
    /// The game that starts at `board`. Without a goal car, no state is a goal.
    ///
    /// # Panics
    ///
    /// If the board has more cells than `W` has bits. The default word holds every board.
    pub fn new(board: &Board, metric: Metric) -> Self {
        let grid = Grid::new(board);
        let table = Table::new(board, &grid, metric);
        Self { board: board.clone(), metric, grid, table }
    }

    /// What one action is.
    pub fn metric(&self) -> Metric {
        self.metric
    }

    /// The rules, for code that looks at a state's cells.
    pub fn grid(&self) -> &Grid<W> {
        &self.grid
    }

    /// The board that `state` stands for.
    pub fn board(&self, state: &State<W>) -> Board {
        // Vehicles come in their order along each lane, so each has the first joint still unclaimed.
        let mut unclaimed = state.joints;
        self.board.rearranged(|vehicle| {
            let lane = (0..self.board.lane_length(vehicle.axis))
                .map(|offset| vehicle.axis.cell(vehicle.lane(), offset));
            let joints = unclaimed.along(vehicle.axis) & self.grid.set(lane);
            let mut moved = vehicle.clone();
            moved.first = self.grid.cell(joints.first());
            unclaimed = unclaimed ^ self.grid.joints_of(&moved);
            moved.offset()
        })
    }

    /// The first step of an action, which is all of it when the metric is steps.
    pub fn first_step(&self, action: Action) -> Move {
        self.table.slide(action).0
    }

    /// A path of actions, written out one step at a time.
    pub fn steps(&self, path: &[Action]) -> Vec<Move> {
        let steps = |&action| {
            let (Move { freed, direction }, distance) = self.table.slide(action);
            let cells = (0..distance).filter_map(move |gone| freed.toward(direction, gone));
            cells.map(move |freed| Move { freed, direction })
        };
        path.iter().flat_map(steps).collect()
    }

    // ANCHOR: actions
    /// Visits the result of each action, in the prescribed order, unless it frees a cell in `skip`.
    #[inline]
    fn actions(&self, state: &State<W>, skip: W, mut visit: impl FnMut(Action, State<W>)) {
        let moves = self.grid.moves(state.joints);
        let blanks = self.grid.blanks(state.joints);
        for freed in (moves.freed & !skip).ones() {
            for (action, effect) in self.table.run(state.joints, freed, moves.direction(freed)) {
                if effect.enters & blanks == W::ZERO {
                    break;
                }
                let joints = state.joints ^ effect.toggles;
                visit(action, State { joints, number: state.number.wrapping_add(effect.adds) });
            }
        }
    }
    // ANCHOR_END: actions
}

impl<W: Word> Problem for Game<W> {
    // ANCHOR: problem
    type State = State<W>;
    type Action = Action;

    fn start(&self) -> State<W> {
        State { joints: self.grid.joints(&self.board), number: self.table.start }
    }

    #[inline]
    fn is_goal(&self, state: &State<W>) -> bool {
        let (cells, solved) = self.table.goal;
        state.joints.across & cells == solved
    }

    #[inline]
    fn successors(&self, state: &State<W>, visit: impl FnMut(Action, State<W>)) {
        self.actions(state, W::ZERO, visit);
    }
    // ANCHOR_END: problem

    #[inline]
    fn successors_after(
        &self,
        state: &State<W>,
        last: Option<Action>,
        visit: impl FnMut(Action, State<W>),
    ) {
        self.actions(state, last.map_or(W::ZERO, |last| self.table.effect(last).rules_out), visit);
    }

    #[inline]
    fn number(&self, state: &State<W>) -> Option<u64> {
        self.table.numbers.map(|_| state.number)
    }
}

/// Runs an expression with a [`Game`] on the narrowest word that holds the board.
///
/// ```
/// use rush_hour::{Board, Metric, search, with_game};
///
/// let board = Board::from_letters("gg..")?;
/// let counts = with_game!(&board, Metric::Steps, |game| {
///     search::bfs(game, search::Limits::default(), &mut ()).counts
/// });
/// assert_eq!(counts.checked, 3);
/// # Ok::<(), rush_hour::BoardError>(())
/// ```
#[macro_export]
macro_rules! with_game {
    ($board:expr, $metric:expr, |$game:ident| $body:expr) => {{
        let board: &$crate::Board = $board;
        match board.rows() * board.cols() {
            ..=64 => {
                let $game = &$crate::Game::<u64>::new(board, $metric);
                $body
            }
            65..=128 => {
                let $game = &$crate::Game::<u128>::new(board, $metric);
                $body
            }
            _ => {
                let $game = &$crate::Game::<$crate::bitboard::Wide>::new(board, $metric);
                $body
            }
        }
    }};
}
