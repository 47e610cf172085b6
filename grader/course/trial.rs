//! Runs one textbook search on a board, to see what a program like it would answer.

use rush_hour::bitboard::Word;
use rush_hour::game::{Action, State};
use rush_hour::search::Problem;
use rush_hour::textbook::{BreadthFirst, Deepening, Metered, Path, Tally};
use rush_hour::{Board, Cell, Direction, Game, Metric, Move, with_game};

/// The `maxLimit` that every hand-in is given.
pub const MAX_LIMIT: u32 = 100;

/// A search that generates more nodes than this is too costly to compute.
pub const BUDGET: u64 = 500_000;

/// A search that a student may have written, rightly or wrongly.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Search {
    Breadth(BreadthFirst),
    Deepening(Deepening),
    /// A single round, at the largest limit.
    DepthFirst(Deepening),
    /// Rounds of breadth-first search.
    QueueRounds(BreadthFirst),
}

/// The order in which a program finds its moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    Prescribed,
    Reversed,
    /// By the freed cell, column by column.
    Columns,
    /// By the blank that is entered, and then by the vehicle's direction in this order.
    Blanks([Direction; 4]),
    /// Vehicle by vehicle, and then by direction in this order.
    Vehicles(Listed, [Direction; 4]),
    /// By direction, and then by the freed cell.
    Directions,
}

/// The order in which a program keeps its vehicles.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Listed {
    Place,
    StartingPlace,
    Name,
}

/// What a search answered, and its work.
#[derive(Clone, Debug)]
pub struct Trial {
    pub path: Option<Vec<Move>>,
    pub figures: Figures,
    pub last_round: Tally,
}

/// All that a count under any convention depends on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Figures {
    pub total: Tally,
    pub first_round: Tally,
    pub rounds: u64,
}

impl Search {
    /// The trial, unless it is too costly.
    pub fn trial(self, board: &Board, order: Order) -> Option<Trial> {
        with_game!(board, Metric::Steps, |game| {
            let problem = Reordered { game, order };
            let meter = Metered::with_budget(&problem, BUDGET);
            let path = self.run(&meter).map(|path| game.steps(&path));
            let rounds = meter.rounds();
            let (&first_round, &last_round) = (rounds.first()?, rounds.last()?);
            let figures =
                Figures { total: meter.total(), first_round, rounds: rounds.len() as u64 };
            (!meter.is_spent()).then_some(Trial { path, figures, last_round })
        })
    }

    fn run<P: Problem>(self, meter: &Metered<P>) -> Option<Path<P>> {
        match self {
            Self::Breadth(search) => search.run(meter),
            Self::Deepening(search) => search.run(meter, 0..=MAX_LIMIT),
            Self::DepthFirst(search) => search.run(meter, [MAX_LIMIT]),
            Self::QueueRounds(search) => {
                meter.deepen(0..=MAX_LIMIT, |limit| search.to_depth(meter, limit))
            }
        }
    }
}

/// The game with its moves in another order.
pub struct Reordered<'a, W> {
    pub game: &'a Game<W>,
    pub order: Order,
}

impl<W: Word> Reordered<'_, W> {
    /// Where a move comes in the order. Ties keep the prescribed order.
    fn rank(&self, from: &State<W>, action: Action, to: &State<W>) -> [usize; 3] {
        let grid = self.game.grid();
        let Move { freed, direction } = self.game.first_step(action);
        let entered = grid.cell((grid.blanks(from.joints()) & !grid.blanks(to.joints())).first());
        let place = |ways: [Direction; 4]| ways.iter().take_while(|&&way| way != direction).count();
        match self.order {
            Order::Prescribed => [0; 3],
            Order::Reversed => [!freed.row, !freed.col, 0],
            Order::Columns => [freed.col, freed.row, 0],
            Order::Blanks(ways) => [entered.row, entered.col, place(ways)],
            Order::Vehicles(listed, ways) => {
                let [major, minor] = self.vehicle_rank(from, freed, listed).unwrap_or_default();
                [major, minor, place(ways)]
            }
            Order::Directions => [direction as usize, 0, 0],
        }
    }

    fn vehicle_rank(&self, state: &State<W>, cell: Cell, listed: Listed) -> Option<[usize; 2]> {
        let board = self.game.board(state);
        let index = board.index_at(cell)?;
        let Cell { row, col } = match listed {
            Listed::Place => board.vehicles()[index].first,
            Listed::StartingPlace => self.game.board(&self.game.start()).vehicles()[index].first,
            Listed::Name => {
                let name = &board.vehicles()[index].name;
                return Some([board.vehicles().iter().filter(|it| it.name < *name).count(), 0]);
            }
        };
        Some([row, col])
    }
}

impl<W: Word> Problem for Reordered<'_, W> {
    type State = State<W>;
    type Action = Action;

    fn start(&self) -> State<W> {
        self.game.start()
    }

    fn is_goal(&self, state: &State<W>) -> bool {
        self.game.is_goal(state)
    }

    fn successors(&self, state: &State<W>, mut visit: impl FnMut(Action, State<W>)) {
        if self.order == Order::Prescribed {
            return self.game.successors(state, visit);
        }
        let mut moves = Vec::new();
        self.game.successors(state, |action, next| {
            moves.push((self.rank(state, action, &next), action, next));
        });
        moves.sort_by_key(|&(rank, ..)| rank);
        moves.into_iter().for_each(|(_, action, next)| visit(action, next));
    }
}
