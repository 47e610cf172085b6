//! Every state that moves can reach, and the moves between them.

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::picture::offsets;
use super::{MAX_STATES, TooBig};
use crate::bitboard::Wide;
use crate::formats::printable;
use crate::game::State;
use crate::search::Problem;
use crate::{Board, Game, Metric, Move};

/// The state graph. A state's number is its place in breadth-first order, so the start is 0.
#[derive(Serialize)]
pub struct Space {
    #[serde(skip)]
    pub game: Game,
    #[serde(skip)]
    pub states: Vec<State<Wide>>,
    #[serde(skip)]
    pub numbers: FxHashMap<State<Wide>, usize>,
    /// Each state's [`offsets`].
    offsets: Vec<String>,
    /// Each state's distance from the start.
    pub depths: Vec<usize>,
    /// The solved states, nearest first.
    pub goals: Vec<usize>,
    /// Where each state's legal moves lead, in the prescribed order.
    pub next: Vec<Vec<usize>>,
    /// Those moves, by their places in `steps`.
    pub by: Vec<Vec<usize>>,
    pub steps: Vec<Step>,
}

/// A move, and everything that a figure says about it.
#[derive(Serialize)]
pub struct Step {
    #[serde(rename = "move")]
    step: Move,
    notation: String,
    /// Such as `t1 down`.
    words: String,
    /// The vehicle's place on the board's list.
    vehicle: usize,
    /// Which way its offset changes: 1 or -1.
    sign: i8,
    /// The number of the direction that the blank goes in, and where that blank was.
    operator: usize,
    blank: (usize, usize),
}

impl Space {
    pub fn of(board: &Board) -> Result<Self, TooBig> {
        let game = Game::new(board, Metric::Steps);
        let start = game.start();
        let mut space = Self {
            game: game.clone(),
            states: vec![start],
            numbers: [(start, 0)].into_iter().collect(),
            offsets: Vec::new(),
            depths: vec![0],
            goals: Vec::new(),
            next: Vec::new(),
            by: Vec::new(),
            steps: Vec::new(),
        };
        let mut places = FxHashMap::default();
        while let Some(&state) = space.states.get(space.next.len()) {
            let (number, board) = (space.next.len(), game.board(&state));
            let (mut next, mut by) = (Vec::new(), Vec::new());
            game.successors(&state, |action, child| {
                next.push(space.number(child, space.depths[number] + 1));
                let step = game.first_step(action);
                let vehicle =
                    board.index_at(step.freed).expect("a legal move frees a covered cell");
                by.push(*places.entry((vehicle, step)).or_insert_with(|| {
                    space.steps.push(Step::new(&board, vehicle, step));
                    space.steps.len() - 1
                }));
            });
            if space.states.len() > MAX_STATES {
                return Err(TooBig::States);
            }
            space.goals.extend(board.is_solved().then_some(number));
            space.offsets.push(offsets(&board));
            space.next.push(next);
            space.by.push(by);
        }
        Ok(space)
    }

    /// The number of `state`, which is the next one if it is new.
    fn number(&mut self, state: State<Wide>, depth: usize) -> usize {
        *self.numbers.entry(state).or_insert_with(|| {
            self.states.push(state);
            self.depths.push(depth);
            self.states.len() - 1
        })
    }

    /// The board of the state with this number.
    pub fn board(&self, number: usize) -> Board {
        self.game.board(&self.states[number])
    }
}

impl Step {
    fn new(board: &Board, index: usize, step: Move) -> Self {
        let vehicle = &board.vehicles()[index];
        let blank = step.freed.toward(step.direction, vehicle.length).unwrap_or(step.freed);
        Self {
            step,
            notation: step.to_string(),
            words: format!("{} {}", printable(&vehicle.name), step.direction),
            vehicle: index,
            sign: if step.direction == vehicle.axis.forward() { 1 } else { -1 },
            operator: step.direction.opposite() as usize,
            blank: (blank.row, blank.col),
        }
    }
}
