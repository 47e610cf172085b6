//! Rush Hour as a search [`Problem`].

mod numbering;
mod table;

use std::hash::{Hash, Hasher};

use serde::{Deserialize, Serialize};

use crate::bitboard::{Grid, Joints, Wide, Word};
use crate::board::{Board, Cell, Move};
use crate::search::Problem;
use numbering::Numbering;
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

/// Where all the vehicles are, in a few words that are cheap to copy.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State<W> {
    joints: Joints<W>,
    /// The same position as a number, with one digit for each lane.
    number: u64,
}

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
    numbering: Numbering<W>,
    table: Table<W>,
    /// The joint that only the goal car can have, and only at the exit. Empty if it cannot get there.
    exit: W,
}

impl<W: Word> Game<W> {
    /// The game that starts at `board`. Without a goal car, no state is a goal.
    ///
    /// # Panics
    ///
    /// If the board has more cells than `W` has bits. The default word holds every board.
    pub fn new(board: &Board, metric: Metric) -> Self {
        let grid = Grid::new(board);
        let numbering = Numbering::new(board, &grid);
        let table = Table::new(board, &grid, &numbering, metric);
        let mut vehicles = board.vehicles().iter().zip(&numbering.digits);
        let goal = vehicles.find(|&(car, digit)| {
            Some(car) == board.goal() && digit.offsets.contains(&(board.cols() - car.length))
        });
        let exit = grid.set(goal.map(|(car, _)| Cell::new(car.first.row, board.cols() - 2)));
        Self { board: board.clone(), metric, grid, numbering, table, exit }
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
    /// Visits the result of each action whose freed cell is `allowed`, in the prescribed order.
    #[inline(always)]
    fn actions(&self, state: &State<W>, allowed: [W; 4], mut visit: impl FnMut(Action, State<W>)) {
        let moves = self.grid.moves(state.joints, allowed);
        let blanks = self.grid.blanks(state.joints);
        for freed in moves.freed.ones() {
            for action in self.table.run(state.joints, freed, moves.direction(freed)).map(Action) {
                let effect = self.table.effect(action);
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
    type State = State<W>;
    type Action = Action;

    fn start(&self) -> State<W> {
        State { joints: self.grid.joints(&self.board), number: self.numbering.start }
    }

    #[inline(always)]
    fn is_goal(&self, state: &State<W>) -> bool {
        state.joints.across & self.exit != W::ZERO
    }

    #[inline(always)]
    fn successors(&self, state: &State<W>, visit: impl FnMut(Action, State<W>)) {
        self.actions(state, [!W::ZERO; 4], visit);
    }

    #[inline(always)]
    fn successors_after(
        &self,
        state: &State<W>,
        last: Option<Action>,
        visit: impl FnMut(Action, State<W>),
    ) {
        let allowed = last.map_or([!W::ZERO; 4], |last| self.table.effect(last).worth_trying);
        self.actions(state, allowed, visit);
    }

    fn numbers(&self) -> Option<u64> {
        self.numbering.numbers
    }

    #[inline(always)]
    fn number(&self, state: &State<W>) -> u64 {
        state.number
    }

    fn numbered(&self, number: u64) -> State<W> {
        State { joints: self.numbering.joints(number), number }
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
