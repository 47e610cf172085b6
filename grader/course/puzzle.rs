//! One puzzle of a course: what it is worth and how long it may take.

use rush_hour::Board;

use super::expected::Expected;
use super::settings::{PuzzleSettings, Settings, Time};
use crate::model::Task;

/// A plain iterative deepening checks 33,056 nodes on test3, the hardest board that is set.
const MOST_NODES_FOR_POINTS: u64 = 35_000;

/// CS 440's board for trying out the operators. Every course has it, and it is meant as no case.
const DEBUGGING_BOARD: &str = "tiny-4x1";

/// A board with a goal car, and all that is known about it.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub name: String,
    pub board: Board,
    pub expected: Expected,
    /// Its part in the points. An extra has none.
    pub weight: f64,
    /// Whether it is left out once an easier hard puzzle has timed out.
    pub hard: bool,
    seconds: Option<f64>,
}

impl Puzzle {
    pub fn new(name: String, board: Board, expected: Expected, settings: &Settings) -> Self {
        let PuzzleSettings { weight, seconds, hard } =
            settings.puzzles.get(&name).copied().unwrap_or_default();
        let is_fit = !hard && unfit_for_points(&board, &expected).is_none();
        let weight = weight.unwrap_or(if is_fit { settings.default_weight } else { 0.0 });
        Self { name, board, expected, weight, hard, seconds }
    }

    pub fn is_extra(&self) -> bool {
        self.weight == 0.0
    }

    /// The limit on CPU time, which grows with the work of the slowest correct program.
    pub fn seconds(&self, task: Task, time: &Time) -> f64 {
        let needed = match task {
            _ if self.is_extra() => return self.seconds.unwrap_or(time.extra),
            Task::Moves => 0.0,
            Task::Bfs | Task::Dfs | Task::Astar => time.per_state * self.expected.reachable as f64,
            Task::Ids => {
                self.expected.plain_ids_nodes().map_or(time.most, |n| time.per_node * n as f64)
            }
        };
        // Whole tenths read better in a message.
        self.seconds
            .unwrap_or((((time.base + needed) * 10.0).round() / 10.0).max(time.base).min(time.most))
    }
}

/// What to tell the instructor of a puzzle that gets no points though the settings do not say so.
pub fn no_points_notice(
    name: &str,
    board: &Board,
    expected: &Expected,
    settings: &Settings,
) -> Option<String> {
    let listed = settings.puzzles.get(name).copied().unwrap_or_default();
    if listed.weight.is_some() || listed.hard {
        return None;
    }
    let line =
        |weight| format!("`{name} = {{ weight = {weight} }}` under [puzzles] in course.toml");
    let (why, remedy) = if board.goal().is_none() {
        let remedy = "name the car that has to leave `g`".into();
        ((name != DEBUGGING_BOARD).then_some("it has no goal car")?, remedy)
    } else {
        let is_weightless = settings.default_weight == 0.0;
        let why =
            unfit_for_points(board, expected).or(is_weightless.then_some("default_weight is 0"));
        (why?, format!("put {}", line(Settings::default().default_weight)))
    };
    Some(format!(
        "The puzzle {name} is not graded and carries no points: {why}. To give it points, {remedy}. \
         To leave it out without this notice, put {}.",
        line(0.0)
    ))
}

/// Why a puzzle asks for more than the assignments do, if it does.
pub fn unfit_for_points(board: &Board, expected: &Expected) -> Option<&'static str> {
    let is_goal_usual = board.goal().is_some_and(|car| (car.lane(), car.length) == (2, 2));
    let is_easy = expected.plain_ids_nodes().is_some_and(|nodes| nodes <= MOST_NODES_FOR_POINTS);
    let demands = [
        ((board.rows(), board.cols()) == (6, 6), "it is not 6 by 6"),
        (is_goal_usual, "g is not a car in the third row"),
        (board.walls().is_empty(), "it has walls"),
        (board.vehicles().iter().all(|it| it.length <= 3), "a vehicle is longer than a truck"),
        (expected.paths.is_some(), "it has no solution"),
        (is_easy, "it is harder than test3"),
    ];
    demands.into_iter().find(|(is_met, _)| !is_met).map(|(_, why)| why)
}
