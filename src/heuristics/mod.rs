//! Estimates of the actions left to a goal, for A* and IDA*.
//!
//! Each counts only actions that every solution must have, so it never overstates: it is
//! *admissible*, in steps and in slides. Each is at least as great as the one before.
//!
//! ```
//! use rush_hour::heuristics::Estimator;
//! use rush_hour::search::{Limits, Problem, astar};
//! use rush_hour::{Board, Game, Metric};
//!
//! let board = Board::from_letters("...... ...... ...gg1 .....1 .....1 ......")?;
//! let game: Game = Game::new(&board, Metric::Steps);
//! let estimator = Estimator::new(&game);
//! assert_eq!(estimator.blockers(&game.start()), 2);
//!
//! let outcome = astar(&game, |state| estimator.blockers(state), Limits::default(), &mut ());
//! assert_eq!(outcome.path().map(<[_]>::len), Some(2));
//! # Ok::<(), rush_hour::BoardError>(())
//! ```

use serde::Serialize;

use crate::bitboard::{Grid, Joints, Word};
use crate::game::State;
use crate::search::Problem;
use crate::{Axis, Cell, Direction, Game, Metric};

/// Which estimate to use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
#[serde(rename_all = "lowercase")]
pub enum Heuristic {
    /// What the goal car needs on an empty road.
    Distance,
    /// That, and one for each vehicle in its way.
    Blockers,
    /// That, with the distance each blocker has to go and what is in the way of one of them.
    #[default]
    Clearance,
}

/// The heuristics, made ready for one game.
#[derive(Clone, Debug)]
pub struct Estimator<'a, W> {
    grid: &'a Grid<W>,
    metric: Metric,
    /// The goal car's row.
    row: W,
    /// The cells that are not walls.
    floor: W,
}

impl<'a, W: Word> Estimator<'a, W> {
    /// The estimator for `game`. Without a goal car, every estimate is zero.
    pub fn new(game: &'a Game<W>) -> Self {
        let (board, grid) = (game.board(&game.start()), game.grid());
        let row = |row| grid.set((0..board.cols()).map(|col| Cell::new(row, col)));
        let row = board.goal().map_or(W::ZERO, |car| row(car.lane()));
        Self { grid, metric: game.metric(), row, floor: grid.blanks(Joints::default()) }
    }

    /// The estimate that `heuristic` gives.
    #[inline]
    pub fn estimate(&self, heuristic: Heuristic, state: &State<W>) -> u32 {
        match heuristic {
            Heuristic::Distance => self.distance(state),
            Heuristic::Blockers => self.blockers(state),
            Heuristic::Clearance => self.clearance(state),
        }
    }

    // ANCHOR: distance
    /// The goal car has to cover the road between it and the exit.
    #[inline]
    pub fn distance(&self, state: &State<W>) -> u32 {
        self.cost(self.road(state).count())
    }

    /// The fewest actions that move one vehicle this many cells.
    #[inline]
    fn cost(&self, cells: u32) -> u32 {
        match self.metric {
            Metric::Steps => cells,
            Metric::Slides => cells.min(1),
        }
    }
    // ANCHOR_END: distance

    // ANCHOR: blockers
    /// Besides that, each vehicle on the road has to move at least once.
    #[inline]
    pub fn blockers(&self, state: &State<W>) -> u32 {
        let blocked = self.road(state) & self.grid.covered(state.joints(), Axis::Down);
        self.distance(state) + blocked.count()
    }
    // ANCHOR_END: blockers

    /// Each blocker has to go all the way off the road, up or down, and whatever is in its own
    /// way has to move too. One car may be in the way of two blockers, so only the blocker with
    /// the most to lose counts that part.
    #[inline]
    pub fn clearance(&self, state: &State<W>) -> u32 {
        let blocked = self.road(state) & self.grid.covered(state.joints(), Axis::Down);
        let (mut total, mut worst) = (self.distance(state), 0);
        for cell in blocked.ones() {
            let ways = self.ways_off(state.joints(), W::bit(cell));
            let ways = ways.iter().flatten();
            let alone = ways.clone().map(|way| way.actions).min().unwrap_or(1);
            let in_traffic = ways.map(|way| way.actions + way.obstacles).min().unwrap_or(1);
            total += alone;
            worst = worst.max(in_traffic - alone);
        }
        total + worst
    }

    /// The cells between the exit and the nearest vehicle that lies along its row. That is the
    /// goal car, or else there is no solution and no estimate can be too great.
    #[inline]
    fn road(&self, state: &State<W>) -> W {
        let covered = self.grid.covered(state.joints(), Axis::Across) & self.row;
        covered.ones().last().map_or(W::ZERO, |nose| self.row & (!W::ONE << nose))
    }

    /// How the vehicle that lies down over `cell` can leave it: upward, and downward.
    #[inline]
    fn ways_off(&self, joints: Joints<W>, cell: W) -> [Option<Way>; 2] {
        let end = |direction, goes_on: W| {
            let (mut end, mut cells) = (cell, 1);
            while end & goes_on != W::ZERO {
                (end, cells) = (self.grid.shift(end, direction), cells + 1);
            }
            (end, cells)
        };
        let (top, at_or_above) = end(Direction::Up, self.grid.shift(joints.down, Direction::Down));
        let (bottom, at_or_below) = end(Direction::Down, joints.down);
        [
            self.way(joints, top, Direction::Up, at_or_below),
            self.way(joints, bottom, Direction::Down, at_or_above),
        ]
    }

    /// Driving `head` on by this many `cells`, unless a wall or the edge forbids it.
    #[inline]
    fn way(&self, joints: Joints<W>, mut head: W, direction: Direction, cells: u32) -> Option<Way> {
        let mut entered = W::ZERO;
        for _ in 0..cells {
            head = self.grid.shift(head, direction) & self.floor;
            entered = entered | head;
        }
        let on = |axis| (entered & self.grid.covered(joints, axis)).count();
        // Each cell of a column has its own vehicle across, but one vehicle down may have them all.
        let obstacles = on(Axis::Across) + on(Axis::Down).min(1);
        (head != W::ZERO).then_some(Way { actions: self.cost(cells), obstacles })
    }
}

/// One way for a blocker to leave the road.
struct Way {
    /// What it takes with nothing else there.
    actions: u32,
    /// The fewest vehicles that are in that way.
    obstacles: u32,
}
