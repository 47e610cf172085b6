//! The reference figures for test0 to test4, each reached by searching.

use pretty_assertions::assert_eq;
use rush_hour::search::{Cutoff, Limits, Repeats, Status, bfs, dfs, ids};
use rush_hour::{Board, Cell, Direction, Game, Metric, notation};

use crate::boards::{TEST0, TEST1, TEST2, TEST3, TEST4};

fn game(letters: &str) -> Game<u64> {
    Game::new(&Board::from_letters(letters).unwrap(), Metric::Steps)
}

#[test]
fn bfs_and_dfs_reach_the_reference_figures() {
    let figures = [TEST0, TEST1, TEST2, TEST3, TEST4].map(|letters| {
        let game = game(letters);
        [bfs(&game, Limits::default(), &mut ()), dfs(&game, Limits::default(), &mut ())]
            .map(|outcome| (outcome.counts.checked, outcome.path().unwrap().len()))
    });
    let expected = [
        [(1, 0), (1, 0)],
        [(2, 1), (2, 1)],
        [(8, 2), (9, 8)],
        [(43, 7), (38, 35)],
        [(1072, 16), (213, 212)],
    ];
    assert_eq!(figures, expected);
}

#[test]
fn each_rule_for_repeats_reaches_the_reference_figures() {
    let rules = [Repeats::All, Repeats::Round, Repeats::Path, Repeats::None];
    let expected: [(&str, &[u64]); 5] = [
        (TEST0, &[1, 1, 1, 1]),
        (TEST1, &[3, 3, 3, 3]),
        (TEST2, &[12, 12, 12, 13]),
        (TEST3, &[202, 340, 5675, 33056]),
        (TEST4, &[9562, 29440]),
    ];
    for (letters, counts) in expected {
        for (rule, &checked) in rules.into_iter().zip(counts) {
            let outcome = ids(&game(letters), rule, Limits::default(), &mut ());
            assert_eq!(outcome.counts.checked, checked, "{rule:?} on {letters}");
        }
    }
}

#[test]
fn bfs_expands_all_that_it_checks_but_the_goal_and_creates_each_state_once() {
    let counts = [TEST2, TEST3, TEST4].map(|letters| {
        let counts = bfs(&game(letters), Limits::default(), &mut ()).counts;
        (counts.expanded, counts.created)
    });
    assert_eq!(counts, [(7, 13), (42, 44), (1071, 1076)]);
}

#[test]
fn moves_come_in_the_order_of_their_freed_cells() {
    let moves = Board::from_letters(TEST2).unwrap().legal_moves();
    assert_eq!(notation(&moves), "[[[2, 4], 3], [[2, 5], 2], [[4, 5], 0], ['exit']]");
}

#[test]
fn an_operator_is_named_for_the_way_the_blank_goes() {
    let board = Board::from_letters(TEST2).unwrap();
    let (vehicle, step) = board.operator(Cell::new(2, 2), Direction::Right).unwrap();
    assert_eq!(
        (&*vehicle.name, step.freed, step.direction),
        ("g", Cell::new(2, 4), Direction::Left)
    );
    assert_eq!(board.operator(Cell::new(3, 4), Direction::Right), None);
    assert_eq!(board.operator(Cell::new(99, 99), Direction::Up), None);
}

#[test]
fn a_depth_limit_is_a_cutoff_and_a_closed_space_is_unsolvable() {
    let (test3, stuck) = (game(TEST3), game("gg.# ..11"));
    let cutoff = Status::Cutoff(Cutoff::Depth);
    assert_eq!(bfs(&test3, Limits::to_depth(6), &mut ()).status, cutoff);
    assert_eq!(dfs(&test3, Limits::to_depth(6), &mut ()).status, cutoff);
    assert_eq!(ids(&test3, Repeats::All, Limits::to_depth(6), &mut ()).status, cutoff);
    assert_eq!(dfs(&test3, Limits::to_depth(7), &mut ()).path().unwrap().len(), 7);
    assert_eq!(bfs(&stuck, Limits::default(), &mut ()).status, Status::Unsolvable);
    assert_eq!(dfs(&stuck, Limits::default(), &mut ()).status, Status::Unsolvable);
    for rule in [Repeats::All, Repeats::Round, Repeats::Path] {
        assert_eq!(ids(&stuck, rule, Limits::default(), &mut ()).status, Status::Unsolvable);
    }
}

#[test]
fn a_car_or_a_wall_ahead_in_the_goal_row_is_never_taken_for_the_goal() {
    for letters in ["gg.11.", "gg.#11", "gg..#."] {
        assert_eq!(bfs(&game(letters), Limits::default(), &mut ()).status, Status::Unsolvable);
    }
}
