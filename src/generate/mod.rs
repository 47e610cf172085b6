//! New puzzles whose shortest solution has a given length.
//!
//! Hard puzzles are too rare to find by chance, so this climbs toward one. It finds the hardest
//! state of a board's whole space, adds or removes a vehicle, and keeps the change if the new
//! space is about as hard or harder. Once a space is deep enough, any state at the right distance
//! from a goal is the answer.
//!
//! ```
//! use rush_hour::generate::{Recipe, generate};
//! use rush_hour::solve::{Options, solve};
//!
//! let board = generate(&Recipe::steps(12), 440)?;
//! assert_eq!(solve(&board, &Options::default())?.steps(), Some(12));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod survey;

use fastrand::Rng;

use crate::formats::{Format, Size, renamed};
use crate::{Axis, Board, BoardError, Cell, Metric, Square, Vehicle, with_game};
use survey::{Survey, survey};

/// What to make. The goal car is in the middle row, which is the third of six. There are no walls.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Recipe {
    /// The length of a shortest solution.
    pub length: u32,
    /// What that length counts.
    pub metric: Metric,
    /// The board's size.
    pub size: Size,
    /// How many states to look at before giving up. Unlike time, it is the same on every machine.
    pub effort: u64,
}

impl Recipe {
    /// The default effort.
    pub const EFFORT: u64 = 1_000_000_000;

    /// A board of 6 by 6 that takes `length` steps.
    pub const fn steps(length: u32) -> Self {
        Self {
            length,
            metric: Metric::Steps,
            size: Size { rows: 6, cols: 6 },
            effort: Self::EFFORT,
        }
    }
}

/// Why there is no new puzzle.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "each message says what its variant and fields mean")]
pub enum GenerateError {
    #[error(transparent)]
    Board(#[from] BoardError),
    #[error("no puzzle of that length turned up; the longest found has length {longest}")]
    NotFound { longest: u32 },
}

/// The puzzle for this recipe and seed, with CS 440's names. It is the same on every machine.
///
/// From a length of two up, its solution always moves something besides the goal car.
pub fn generate(recipe: &Recipe, seed: u64) -> Result<Board, GenerateError> {
    generate_watched(recipe, seed, &mut |_| {})
}

/// As [`generate`], and tells `progress` each time that it finds a longer puzzle.
pub fn generate_watched(
    recipe: &Recipe,
    seed: u64,
    progress: &mut dyn FnMut(u32),
) -> Result<Board, GenerateError> {
    let rng = Rng::with_seed(seed ^ u64::from(recipe.length) << 48);
    let mut climber = Climber { recipe, rng, spent: 0, longest: 0, progress };
    while climber.spent < recipe.effort {
        if let Some(board) = climber.climb()? {
            return Ok(renamed(&board, Format::Cs440));
        }
    }
    Err(GenerateError::NotFound { longest: climber.longest })
}

/// A climb starts afresh after this many changes in a row that set no record. A short puzzle is
/// sooner found by a fresh start, and has fewer vehicles that way.
fn patience(length: u32) -> u32 {
    (length.saturating_pow(3) / 8).clamp(1, 1500)
}

/// Setting up a board costs about as much as looking at this many states.
const SET_UP: u64 = 500;

struct Climber<'a> {
    recipe: &'a Recipe,
    rng: Rng,
    spent: u64,
    longest: u32,
    progress: &'a mut dyn FnMut(u32),
}

impl Climber<'_> {
    /// One climb from a random start, until it finds the puzzle or stops gaining.
    fn climb(&mut self) -> Result<Option<Board>, BoardError> {
        let mut here = Survey::of_nothing(self.random_start()?);
        let (mut record, mut stale, patience) = (0, 0, patience(self.recipe.length));
        while here.answer.is_none() && stale < patience && self.spent < self.recipe.effort {
            let changed = self.change(&here.footholds);
            stale += 1;
            let Some(next) = self.survey(&changed) else { continue };
            // Going a little downhill now and then gets the climb off a low peak.
            let slack = (0..).take_while(|_| self.rng.u32(..3) == 0).count() as u32;
            if next.hardest + slack >= here.hardest || next.answer.is_some() {
                here = next;
            }
            if here.hardest > record {
                (record, stale) = (here.hardest, 0);
            }
        }
        Ok(here.answer)
    }

    fn survey(&mut self, board: &Board) -> Option<Survey> {
        let Recipe { length, metric, .. } = *self.recipe;
        let (survey, states) =
            with_game!(board, metric, |game| survey(game, length, &mut self.rng));
        // The states of a large board take longer, and effort should stand for time.
        let weight = (board.rows() * board.cols() / 36).max(1).pow(2) as u64;
        self.spent += weight * (states + SET_UP);
        if let Some(survey) = survey.as_ref().filter(|survey| survey.hardest > self.longest) {
            self.longest = survey.hardest;
            (self.progress)(self.longest);
        }
        survey
    }

    /// A solved board, so that its space has a goal. Short puzzles get few vehicles.
    fn random_start(&mut self) -> Result<Board, BoardError> {
        let Size { rows, cols } = self.recipe.size;
        let first = Cell::new(rows.saturating_sub(1) / 2, cols.saturating_sub(2));
        let car = Vehicle { name: "g".into(), first, axis: Axis::Across, length: 2 };
        let mut board = Board::new(rows, cols, vec![car], Vec::new(), Some("g"))?;
        // A large board has too many states unless it is nearly empty or jammed. Nearly empty will
        // do for a few steps, since the road is long, but more than that takes a jam.
        let (length, in_steps) = (self.recipe.length as usize, self.recipe.metric == Metric::Steps);
        let vehicles = match rows * cols {
            ..=36 => (1 + length / 3).min(9),
            _ if length <= if in_steps { cols + 2 } else { 3 } => 1,
            cells => cells / 2,
        };
        // In a short puzzle the goal car starts near the exit, so a blocker has to be nearer still.
        let near = (cols + 1).saturating_sub(self.recipe.length.max(2) as usize);
        board = self.with_one_more(board, |new| new.axis == Axis::Down && new.lane() >= near);
        for _ in 0..vehicles {
            board = self.with_one_more(board, |_| true);
        }
        Ok(board)
    }

    /// One of `boards` with a vehicle added, removed, or exchanged for another.
    fn change(&mut self, boards: &[Board]) -> Board {
        let mut board = boards[below(&mut self.rng, boards.len())].clone();
        let (remove, add) = [(0, 1), (1, 0), (1, 1), (1, 1), (2, 2)][below(&mut self.rng, 5)];
        for _ in 0..remove {
            board = self.with_one_fewer(board);
        }
        for _ in 0..add {
            board = self.with_one_more(board, |_| true);
        }
        board
    }

    fn with_one_fewer(&mut self, board: Board) -> Board {
        let mut vehicles = board.vehicles().to_vec();
        vehicles.remove(below(&mut self.rng, board.vehicles().len()));
        // Without its goal car it is no board, and nothing changes.
        with_vehicles(&board, vehicles).unwrap_or(board)
    }

    /// `board` with one more vehicle that `suits`, if a few tries find room for one.
    fn with_one_more(&mut self, board: Board, suits: impl Fn(&Vehicle) -> bool) -> Board {
        let taken = |name: &String| board.vehicles().iter().any(|other| *other.name == **name);
        let name = (0..).map(|number| format!("#{number}")).find(|name| !taken(name));
        let name = name.unwrap_or_default().into();
        let mut new = Vehicle { name, first: Cell::new(0, 0), axis: Axis::Down, length: 2 };
        for _ in 0..100 {
            let rng = &mut self.rng;
            new.first = Cell::new(below(rng, board.rows()), below(rng, board.cols()));
            new.axis = [Axis::Across, Axis::Down][below(rng, 2)];
            new.length = [2, 2, 3][below(rng, 3)];
            let in_goal_lane =
                board.goal().is_some_and(|car| (car.axis, car.lane()) == (new.axis, new.lane()));
            let fits = || new.cells().all(|cell| board.at(cell) == Square::Blank);
            if !in_goal_lane && suits(&new) && fits() {
                let vehicles = board.vehicles().iter().cloned().chain([new]).collect();
                return with_vehicles(&board, vehicles).unwrap_or(board);
            }
        }
        board
    }
}

fn with_vehicles(board: &Board, vehicles: Vec<Vehicle>) -> Result<Board, BoardError> {
    Board::new(board.rows(), board.cols(), vehicles, Vec::new(), Some("g"))
}

/// A random index. Drawing a `usize` would give other puzzles on a 32-bit machine.
fn below(rng: &mut Rng, count: usize) -> usize {
    rng.u32(..count as u32) as usize
}
