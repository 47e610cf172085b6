//! What holds on every board, checked against plain code that shares nothing with the bitboard.

use proptest::prelude::*;
use rush_hour::heuristics::Estimator;
use rush_hour::search::{self, Limits, Node, Observer, Problem, Repeats};
use rush_hour::{Board, Direction, Game, Metric, Move, Square, with_game};

use crate::boards::{boards, seeded};

/// The legal moves, found by looking at the cell ahead of each vehicle.
fn plain_moves(board: &Board) -> Vec<Move> {
    let mut moves = Vec::new();
    for vehicle in board.vehicles() {
        for direction in Direction::ALL.into_iter().filter(|way| way.axis() == vehicle.axis) {
            let freed = vehicle.tail(direction);
            let ahead = freed.toward(direction, vehicle.length);
            if ahead.is_some_and(|cell| board.at(cell) == Square::Blank) {
                moves.push(Move { freed, direction });
            }
        }
    }
    moves.sort();
    moves
}

fn plain_successors(board: &Board, metric: Metric) -> Vec<Board> {
    let mut successors = Vec::new();
    for mut step in plain_moves(board) {
        let mut from = board.clone();
        while let Ok(to) = from.apply(step) {
            successors.push(to.clone());
            if metric == Metric::Steps {
                break;
            }
            (from, step.freed) = (to, step.freed.toward(step.direction, 1).unwrap());
        }
    }
    successors
}

fn metrics() -> impl Strategy<Value = Metric> {
    prop_oneof![Just(Metric::Steps), Just(Metric::Slides)]
}

/// Boards whose states fit a bitmap, fit 64 bits, and fit neither.
fn crowded_or_not() -> impl Strategy<Value = Board> {
    prop_oneof![boards(7, 12), boards(12, 16), boards(16, 60)]
}

/// A game without the optional methods that make it fast.
struct Unaided<'a, P>(&'a P);

impl<P: Problem> Problem for Unaided<'_, P> {
    type State = P::State;
    type Action = P::Action;

    fn start(&self) -> P::State {
        self.0.start()
    }

    fn is_goal(&self, state: &P::State) -> bool {
        self.0.is_goal(state)
    }

    fn successors(&self, state: &P::State, visit: impl FnMut(P::Action, P::State)) {
        self.0.successors(state, visit);
    }
}

/// The first few thousand nodes that a search checks.
struct Trace<S, A>(Vec<Node<S, A>>);

impl<S: Clone, A: Clone> Observer<S, A> for Trace<S, A> {
    fn checked(&mut self, node: &Node<S, A>) {
        self.0.push(node.clone());
    }

    fn should_stop(&mut self, _: &search::Counts) -> bool {
        self.0.len() >= 4000
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn legal_moves_and_operators_agree_with_a_plain_scan(board in boards(16, 40)) {
        let expected = plain_moves(&board);
        prop_assert_eq!(&board.legal_moves(), &expected);
        let tries = board.cells().flat_map(|blank| Direction::ALL.map(|way| (blank, way)));
        let mut found: Vec<_> = tries.filter_map(|(blank, way)| Some(board.operator(blank, way)?.1)).collect();
        found.sort();
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn only_legal_moves_apply_and_each_can_be_undone(board in boards(16, 20)) {
        let legal = plain_moves(&board);
        for (freed, direction) in board.cells().flat_map(|cell| Direction::ALL.map(|way| (cell, way))) {
            let step = Move { freed, direction };
            prop_assert_eq!(board.apply(step).is_ok(), legal.contains(&step));
        }
        for step in legal {
            let length = board.vehicle_at(step.freed).unwrap().length;
            let entered = step.freed.toward(step.direction, length).unwrap();
            let back = Move { freed: entered, direction: step.direction.opposite() };
            prop_assert_eq!(&board.replay(&[step, back]).unwrap(), &board);
        }
    }

    #[test]
    fn a_game_follows_its_board_on_a_random_walk(board in boards(16, 90), metric in metrics(), seed: u64) {
        let mut rng = fastrand::Rng::with_seed(seed);
        with_game!(&board, metric, |game| {
            let mut state = game.start();
            for _ in 0..6 {
                let here = game.board(&state);
                let mut next = Vec::new();
                game.successors(&state, |action, state| next.push((action, state)));
                let boards: Vec<_> = next.iter().map(|(_, state)| game.board(state)).collect();
                prop_assert_eq!(&boards, &plain_successors(&here, metric));
                prop_assert_eq!(game.is_goal(&state), here.is_solved());
                if let Some(numbers) = game.numbers() {
                    prop_assert!(game.number(&state) < numbers);
                    prop_assert_eq!(game.numbered(game.number(&state)), state);
                }
                let Some((action, chosen)) = rng.choice(next) else { break };
                prop_assert_eq!(here.replay(&game.steps(&[action])).unwrap(), game.board(&chosen));
                state = chosen;
            }
        });
    }

    #[test]
    fn the_shortcuts_change_nothing_that_bfs_checks(board in crowded_or_not(), metric in metrics()) {
        with_game!(&board, metric, |game| {
            let (mut fast, mut slow) = (Trace(Vec::new()), Trace(Vec::new()));
            let outcome = search::bfs(game, Limits::default(), &mut fast);
            prop_assert_eq!(outcome, search::bfs(&Unaided(game), Limits::default(), &mut slow));
            prop_assert!(fast.0 == slow.0);
        });
    }

    #[test]
    fn the_shortcuts_change_nothing_that_ids_checks(board in crowded_or_not(), metric in metrics()) {
        with_game!(&board, metric, |game| {
            let (mut fast, mut slow) = (Trace(Vec::new()), Trace(Vec::new()));
            let outcome = search::ids(game, Repeats::All, Limits::default(), &mut fast);
            let plain = search::ids(&Unaided(game), Repeats::All, Limits::default(), &mut slow);
            prop_assert_eq!(outcome, plain);
            prop_assert!(fast.0 == slow.0);
        });
    }

    #[test]
    fn lengths_agree_with_the_pathfinding_crate(board in boards(9, 4), metric in metrics()) {
        let game: Game = Game::new(&board, metric);
        let ours = search::bfs(&game, Limits::default(), &mut ());
        let successors = |board: &Board| plain_successors(board, metric);
        let theirs = pathfinding::prelude::bfs(&board, successors, Board::is_solved);
        prop_assert_eq!(ours.path().map(<[_]>::len), theirs.map(|boards| boards.len() - 1));
    }

    #[test]
    fn bfs_and_every_ids_give_the_same_path(board in boards(7, 6), metric in metrics()) {
        let game: Game<u64> = Game::new(&board, metric);
        let first = search::bfs(&game, Limits::default(), &mut ());
        let rules: &[Repeats] = match first.path().map(<[_]>::len) {
            Some(..=5) => &[Repeats::All, Repeats::Round, Repeats::Path, Repeats::None],
            Some(_) => &[Repeats::All, Repeats::Round],
            None => &[Repeats::All],
        };
        for &rule in rules {
            prop_assert_eq!(&search::ids(&game, rule, Limits::default(), &mut ()).status, &first.status);
        }
    }

    #[test]
    fn an_estimate_that_jumps_about_but_never_overstates_still_gives_a_shortest_path(
        board in boards(7, 9),
        metric in metrics(),
    ) {
        let game: Game<u64> = Game::new(&board, metric);
        let (estimator, limits) = (Estimator::new(&game), Limits::default());
        let estimate = |state: &_| estimator.clearance(state) / (1 + game.number(state) % 3) as u32;
        let length = |outcome: search::Outcome<_>| outcome.path().map(<[_]>::len);
        let shortest = length(search::bfs(&game, limits, &mut ()));
        prop_assert_eq!(length(search::astar(&game, estimate, limits, &mut ())), shortest);
        let deepened = search::idastar(&game, estimate, Repeats::All, limits, &mut ());
        prop_assert_eq!(length(deepened), shortest);
    }

    #[test]
    fn dfs_finds_a_solution_whenever_one_is_within_its_limit(board in boards(7, 6), slack in 0..3_u32) {
        let game: Game<u64> = Game::new(&board, Metric::Steps);
        if let Some(shortest) = search::bfs(&game, Limits::default(), &mut ()).path() {
            let limit = shortest.len() as u32 + slack;
            let outcome = search::dfs(&game, Limits::to_depth(limit), &mut ());
            let path = game.steps(outcome.path().unwrap());
            prop_assert!(path.len() <= limit as usize && board.replay(&path).unwrap().is_solved());
        }
    }
}
