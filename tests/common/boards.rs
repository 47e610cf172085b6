//! The assignments' boards, and seeded random ones of every shape.

#![allow(dead_code, reason = "each test crate uses its own part")]

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rush_hour::{Axis, Board, Cell, Vehicle};

pub const TEST0: &str = "...... ...... ....gg ...... ...... ......";
pub const TEST1: &str = "...... ...... ...gg. ...... ...... ......";
pub const TEST2: &str = "...... ...... ...gg1 .....1 .....1 ......";
pub const TEST3: &str = "...... ...1.. 3gg1.. 3..1.. 3222.. ......";
pub const TEST4: &str = "11...2 3..4.2 3gg4.2 3..4.. 5...66 5.777.";

/// The same `cases` inputs on every run.
pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(440), failure_persistence: None, ..Config::default() }
}

/// Boards with sides up to `side`, a few walls and up to `vehicles` vehicles beside `g`.
/// Only a board of one column has no goal car.
pub fn boards(side: usize, vehicles: usize) -> impl Strategy<Value = Board> {
    (1..=side, 1..=side, any::<u64>()).prop_map(move |(rows, cols, seed)| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let cell = |rng: &mut fastrand::Rng| Cell::new(rng.usize(..rows), rng.usize(..cols));
        let goal = (cols > 1).then_some("g");
        let mut placed = Vec::new();
        if goal.is_some() {
            let first = Cell::new(rng.usize(..rows), rng.usize(..cols / 2));
            placed.push(Vehicle { name: "g".into(), first, axis: Axis::Across, length: 2 });
        }
        let mut walls: Vec<Cell> = (0..rng.usize(..3)).map(|_| cell(&mut rng)).collect();
        walls.retain(|&wall| placed.iter().all(|car| !car.covers(wall)));
        for number in 1..=4 * vehicles {
            placed.push(Vehicle {
                name: format!("v{number}").into(),
                first: cell(&mut rng),
                axis: [Axis::Across, Axis::Down, Axis::Down][rng.usize(..3)],
                length: [2, 2, 2, 3, 3, 4, 6][rng.usize(..7)],
            });
            let fits = Board::new(rows, cols, placed.clone(), walls.clone(), goal).is_ok();
            if !fits || placed.len() > vehicles + 1 {
                placed.pop();
            }
        }
        Board::new(rows, cols, placed, walls, goal).unwrap()
    })
}
