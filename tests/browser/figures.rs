//! The viewer.

use std::fs;

use rush_hour::search::{self, Limits, Node, Observer, Repeats};
use rush_hour::view::{self, Marks, Search, TooBig};
use rush_hour::{Board, Cell, Direction, Game, Metric, Move, Square, formats};
use serde_json::{Value, json};

use crate::{common, drive};

const HOSTILE: &str = "</script><img src=x onerror=alert(1)>\"'\n\n<!--";

const SEARCHES: [Search; 6] = [
    Search::Bfs,
    Search::Dfs,
    Search::DfsTo(5),
    Search::Ids(Repeats::All),
    Search::Ids(Repeats::Round),
    Search::IdsVisitedSet,
];

fn puzzle(name: &str) -> Board {
    formats::parse(&fs::read_to_string(common::root(&format!("puzzles/{name}.text"))).unwrap())
        .unwrap()
}

fn hostile_board() -> Board {
    let (blank, goal, other) = (Square::Blank, Square::Vehicle("g"), Square::Vehicle(HOSTILE));
    let grid = [[goal, goal, other], [Square::Wall, blank, other], [blank; 3]].map(Vec::from);
    Board::from_grid(&grid, Some("g")).unwrap()
}

fn step(row: usize, col: usize, direction: Direction) -> Move {
    Move { freed: Cell::new(row, col), direction }
}

/// The counters and the board after each check, as an observer of the real search sees them.
struct Watcher<'a> {
    game: &'a Game,
    counts: [u64; 3],
    frames: Vec<(String, [u64; 3])>,
}

type GameNode = Node<<Game as search::Problem>::State, rush_hour::game::Action>;

impl Watcher<'_> {
    fn count(&mut self, counter: usize, belongs_to_last_check: bool) {
        self.counts[counter] += 1;
        if let Some(frame) = self.frames.last_mut().filter(|_| belongs_to_last_check) {
            frame.1 = self.counts;
        }
    }
}

impl Observer<<Game as search::Problem>::State, rush_hour::game::Action> for Watcher<'_> {
    fn checked(&mut self, node: &GameNode) {
        let board = self.game.board(&node.state);
        let offsets = board.vehicles().iter().map(|vehicle| format!("{:x}", vehicle.offset()));
        self.frames.push((offsets.collect(), self.counts));
        self.count(0, true);
    }

    fn expanded(&mut self, _: &GameNode) {
        self.count(1, true);
    }

    fn created(&mut self, node: &GameNode) {
        self.count(2, node.depth > 0);
    }
}

/// Every frame of each of [`SEARCHES`] but the last, which the library does not offer.
fn frames(board: &Board) -> Value {
    let (game, limits) = (&Game::new(board, Metric::Steps), Limits::default());
    let watch = |search: &Search| {
        let mut watcher = Watcher { game, counts: [0; 3], frames: Vec::new() };
        let outcome = match *search {
            Search::Bfs => search::bfs(game, limits, &mut watcher),
            Search::Dfs => search::dfs(game, limits, &mut watcher),
            Search::DfsTo(depth) => search::dfs(game, Limits::to_depth(depth), &mut watcher),
            Search::Ids(repeats) => search::ids(game, repeats, limits, &mut watcher),
            Search::IdsVisitedSet => return None,
        };
        let counts = outcome.counts;
        assert_eq!(watcher.counts, [counts.checked, counts.expanded, counts.created]);
        Some(json!(watcher.frames))
    };
    SEARCHES.iter().filter_map(watch).collect()
}

fn page(figures: &[String]) -> String {
    let (style, script) = (view::STYLE, view::SCRIPT);
    let head = format!("<!doctype html><meta charset=utf-8><style>{style}</style>");
    format!("{head}<script>{script}</script>{}", figures.concat())
}

fn two_paths(board: &Board) -> String {
    let shortest = [step(2, 5, Direction::Down), step(2, 3, Direction::Right)];
    let off_the_board = [shortest[0], step(usize::MAX, 0, Direction::Up), shortest[1]];
    view::paths(board, [(HOSTILE, &off_the_board), ("Expected", &shortest)])
}

#[test]
fn the_figures_work_in_chromium() {
    let dir = tempfile::tempdir().unwrap();
    let save = |name: &str, text: String| fs::write(dir.path().join(name), text).unwrap();
    for name in ["test2", "test3", "test4", "tiny-4x1"] {
        save(&format!("{name}.html"), view::explore(&puzzle(name), name).unwrap());
    }
    let stuck = Board::from_letters("gg.1 ...1 22.1").unwrap();
    for (name, board) in [("solvable", puzzle("test3")), ("unsolvable", stuck)] {
        save(&format!("{name}.html"), page(&[view::search(&board, &SEARCHES).unwrap()]));
        save(&format!("{name}.json"), frames(&board).to_string());
    }
    save("paths.html", page(&[two_paths(&puzzle("test2"))]));
    save("hostile.html", view::explore(&hostile_board(), HOSTILE).unwrap());
    drive("figures.mjs", dir.path());
}

#[test]
fn no_figure_has_a_blank_line_or_a_names_markup() {
    let board = hostile_board();
    let marks = Marks { cells: vec![Cell::new(2, 0)], moves: board.legal_moves() };
    for figure in [
        view::svg(&board),
        view::still(&board, &marks),
        view::play(&board).unwrap(),
        view::search(&board, &SEARCHES).unwrap(),
        view::graph(&board, &SEARCHES).unwrap(),
        view::paths(&board, [(HOSTILE, &board.legal_moves()), ("", &[])]),
    ] {
        assert!(figure.lines().all(|line| !line.trim().is_empty()), "{figure}");
        assert!(!figure.contains("<img") && !figure.contains("<!--"), "{figure}");
    }
}

#[test]
fn a_puzzle_that_is_too_big_is_refused() {
    let rows = "gg...... aa...... bb...... cc...... dd...... ee...... ff......";
    let error = view::explore(&Board::from_letters(rows).unwrap(), "big").unwrap_err();
    assert_eq!(error, TooBig::States);
    let endless = Search::Ids(Repeats::None);
    assert_eq!(view::graph(&puzzle("test4"), &[endless]).unwrap_err(), TooBig::Checked(endless));
}
