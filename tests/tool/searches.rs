//! Every search and count against an independent answer, on seeded random boards.

use std::collections::HashSet;

use proptest::prelude::*;
use rush_hour::heuristics::{Estimator, Heuristic};
use rush_hour::search::{Limits, Problem, Repeats, Status};
use rush_hour::solve::batch::in_order;
use rush_hour::solve::{Algorithm, Options, Solution, solve};
use rush_hour::{Board, Cell, Game, Metric, Vehicle, count};

use crate::boards::{TEST3, TEST4, boards, seeded};

const HEURISTICS: [Heuristic; 3] = [Heuristic::Distance, Heuristic::Blockers, Heuristic::Clearance];

pub fn length(solution: &Solution, metric: Metric) -> Option<usize> {
    if metric == Metric::Steps { solution.steps() } else { solution.slides }
}

/// Tries every offset of every vehicle, in the board's order, which is their order in each lane.
fn placements(board: &Board, placed: &mut Vec<Vehicle>) -> u64 {
    let Some(vehicle) = board.vehicles().get(placed.len()) else { return 1 };
    let mate = placed.last().filter(|it| (it.axis, it.lane()) == (vehicle.axis, vehicle.lane()));
    let mut total = 0;
    for offset in mate.map_or(0, Vehicle::offset)..=board.lane_length(vehicle.axis) - vehicle.length
    {
        let moved = Vehicle { first: vehicle.axis.cell(vehicle.lane(), offset), ..vehicle.clone() };
        let taken =
            |cell: Cell| board.walls().contains(&cell) || placed.iter().any(|it| it.covers(cell));
        if !moved.cells().any(taken) {
            placed.push(moved);
            total += placements(board, placed);
            placed.pop();
        }
    }
    total
}

fn layers(board: &Board) -> Vec<u64> {
    let (mut seen, mut layer, mut sizes) =
        (HashSet::from([board.clone()]), vec![board.clone()], vec![]);
    while !layer.is_empty() {
        sizes.push(layer.len() as u64);
        let children = |it: &Board| {
            it.legal_moves().iter().map(|&step| it.apply(step).unwrap()).collect::<Vec<_>>()
        };
        layer = layer.iter().flat_map(children).filter(|it| seen.insert(it.clone())).collect();
    }
    sizes
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn informed_searches_find_paths_as_short_as_bfs(board in prop_oneof![boards(7, 9), boards(16, 3)]) {
        prop_assume!(board.goal().is_some());
        for metric in [Metric::Steps, Metric::Slides] {
            let bfs = solve(&board, &Options { metric, ..Options::default() }).unwrap();
            for (algorithm, heuristic) in [Algorithm::Astar, Algorithm::Idastar].into_iter().flat_map(|it| HEURISTICS.map(|h| (it, h))) {
                let found = solve(&board, &Options { algorithm, metric, heuristic, ..Options::default() }).unwrap();
                prop_assert_eq!(found.status_name(), bfs.status_name());
                prop_assert_eq!(length(&found, metric), length(&bfs, metric), "{} {:?}\n{}", algorithm, heuristic, board);
                prop_assert!(found.path().is_none_or(|path| board.replay(path).unwrap().is_solved()));
            }
        }
    }

    #[test]
    fn heuristics_rise_in_order_and_never_overstate(board in prop_oneof![boards(8, 10), boards(16, 3)]) {
        for metric in [Metric::Steps, Metric::Slides] {
            let Ok(solution) = solve(&board, &Options { metric, ..Options::default() }) else { continue };
            let path = solution.path().unwrap_or_default();
            for taken in 0..path.len() {
                let game: Game = Game::new(&board.replay(&path[..taken]).unwrap(), metric);
                let here = game.board(&game.start());
                let left = if metric == Metric::Steps { path.len() - taken } else { here.slides(&path[taken..]) };
                let [a, b, c] = HEURISTICS.map(|it| Estimator::new(&game).estimate(it, &game.start()));
                prop_assert!(0 < a && a <= b && b <= c && c as usize <= left, "{a} {b} {c} {left}\n{here}");
            }
        }
    }

    #[test]
    fn counts_agree_with_brute_force(board in prop_oneof![boards(6, 7), boards(16, 2)]) {
        let legal = count::legal(&board, Limits::MEMORY).unwrap();
        prop_assert_eq!(&legal, &placements(&board, &mut Vec::new()).into(), "\n{}", board);
        let reachable = count::reachable(&board, Metric::Steps, Limits::MEMORY);
        prop_assert_eq!(&reachable.depths, &layers(&board));
        prop_assert_eq!(count::reachable(&board, Metric::Slides, Limits::MEMORY).states(), reachable.states());
        prop_assert!(reachable.complete && legal >= reachable.states().into() && legal <= count::bound(&board));
    }
}

#[test]
fn clearance_counts_the_distance_of_each_blocker_and_one_obstacle() {
    // g goes 3, the truck 2 down, and the truck across is in its way.
    let game: Game = Game::new(&Board::from_letters(TEST3).unwrap(), Metric::Steps);
    assert_eq!(HEURISTICS.map(|it| Estimator::new(&game).estimate(it, &game.start())), [3, 4, 6]);
}

#[test]
fn a_count_that_needs_more_memory_says_so() {
    let board = Board::from_letters(TEST4).unwrap();
    assert_eq!(count::legal(&board, 1000), None);
    let reachable = count::reachable(&board, Metric::Steps, 1000);
    assert!(!reachable.complete && reachable.states() < 1247);
}

#[test]
fn a_search_that_forgets_still_ends_on_an_unsolvable_board() {
    let board = Board::from_letters("gg..11 ...... 22.... ......").unwrap();
    for algorithm in [Algorithm::Ids, Algorithm::Idastar] {
        let options = Options { algorithm, repeats: Repeats::None, ..Options::default() };
        let solution = solve(&board, &options).unwrap();
        assert!(solution.status == Status::Unsolvable && solution.called_off);
        let limited = solve(&board, &Options { limits: Limits::to_depth(5), ..options }).unwrap();
        assert_eq!(limited.status_name(), "cutoff");
    }
}

#[test]
fn a_batch_keeps_its_order_and_stops_at_the_first_error_of_an_endless_source() {
    let mut seen = Vec::new();
    let emit = |results| {
        seen.extend(results);
        if seen.len() < 100_000 { Ok(()) } else { Err("enough") }
    };
    assert_eq!(in_order(0_u64.., 5.try_into().unwrap(), |n| n + 1, emit), Err("enough"));
    assert!(seen.iter().copied().eq(1..=seen.len() as u64));
}
