//! A path as a person would tell it.

use crate::{Board, Direction, Move};

/// A legal `path` by its vehicles' names, a slide at a time.
///
/// ```
/// use rush_hour::Board;
/// use rush_hour::solve::{Options, solve, story};
///
/// let board = Board::from_letters("gg.1 ...1 ....")?;
/// let solution = solve(&board, &Options::default())?;
/// assert_eq!(story(&board, solution.path().unwrap()), "g right 1, 1 down 1, g right 1");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn story(board: &Board, path: &[Move]) -> String {
    let mut vehicles = board.vehicles().to_vec();
    let mut steps: Vec<(usize, Direction)> = Vec::new();
    for step in path {
        let Some(index) = vehicles.iter().position(|vehicle| vehicle.covers(step.freed)) else {
            break;
        };
        let first = &mut vehicles[index].first;
        *first = first.toward(step.direction, 1).unwrap_or(*first);
        steps.push((index, step.direction));
    }
    let slide = |steps: &[(usize, Direction)]| {
        let (index, direction) = steps[0];
        format!("{} {direction} {}", vehicles[index].name, steps.len())
    };
    steps.chunk_by(PartialEq::eq).map(slide).collect::<Vec<_>>().join(", ")
}
