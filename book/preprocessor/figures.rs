//! The figures that [`rush_hour::view`] draws.
//!
//! | Directive | Becomes |
//! |---|---|
//! | `board PUZZLE...` | Still boards, under their names if there are several. |
//! | `moves PUZZLE [N]` | The legal moves, or the Nth alone, as arrows. |
//! | `operators PUZZLE` | The blanks that each of the four operators applies to. |
//! | `blockers PUZZLE` | The cells between the goal car and the exit. |
//! | `play PUZZLE` | A board to play. |
//! | `stepper PUZZLE SEARCH...` | Searches to step through. |
//! | `graph PUZZLE SEARCH...` | The state graph, with the order of each search's visits. |
//! | `paths PUZZLE`, then two lines of `TITLE = SEARCH` | Two paths side by side. |

use std::num::NonZeroUsize;

use anyhow::{Context, Result, bail};
use rush_hour::search::Repeats;
use rush_hour::view::{self, Marks, Search};
use rush_hour::{Board, Cell, Direction};

use crate::searches::{puzzle, repeats, run};

/// Pictures in a row that wraps, each above its caption. `kind` is a class in `book.css`.
pub fn gallery(kind: &str, pictures: impl IntoIterator<Item = (String, String)>) -> String {
    let framed = |(picture, caption)| {
        format!("<figure>{picture}<figcaption>{caption}</figcaption></figure>")
    };
    let figures: String = pictures.into_iter().map(framed).collect();
    format!("<div class=\"gallery {kind}\">{figures}</div>")
}

pub fn plain(board: &Board) -> String {
    view::still(board, &Marks::default())
}

fn shaded(board: &Board, shade: impl Fn(Cell) -> bool) -> String {
    let cells = board.cells().filter(|&cell| shade(cell)).collect();
    view::still(board, &Marks { cells, ..Marks::default() })
}

pub fn boards(names: &str) -> Result<String> {
    if !names.contains(' ') {
        return Ok(plain(&puzzle(names)?));
    }
    let named = |name: &str| Ok((plain(&puzzle(name)?), name.to_owned()));
    Ok(gallery("boards", names.split(' ').map(named).collect::<Result<Vec<_>>>()?))
}

pub fn moves(args: &str) -> Result<String> {
    let (name, only) = args.split_once(' ').unwrap_or((args, ""));
    let board = puzzle(name)?;
    let mut moves = board.legal_moves();
    if !only.is_empty() {
        let index = only.parse::<NonZeroUsize>()?.get() - 1;
        moves = vec![*moves.get(index).context("it has not so many moves")?];
    }
    Ok(view::still(&board, &Marks { moves, ..Marks::default() }))
}

pub fn operators(name: &str) -> Result<String> {
    let board = puzzle(name)?;
    let picture = |way| shaded(&board, |cell| board.operator(cell, way).is_some());
    Ok(gallery("medium", Direction::ALL.map(|way| (picture(way), format!("move-{way}")))))
}

pub fn blockers(name: &str) -> Result<String> {
    let board = puzzle(name)?;
    let nose = board.goal().context("it has no goal car")?.last();
    Ok(shaded(&board, |cell| cell.row == nose.row && cell.col > nose.col))
}

pub fn play(name: &str) -> Result<String> {
    Ok(view::play(&puzzle(name)?)?)
}

pub fn stepper(args: &str) -> Result<String> {
    let (board, searches) = board_and_searches(args)?;
    Ok(labelled(args, &view::search(&board, &searches)?))
}

pub fn graph(args: &str) -> Result<String> {
    let (board, searches) = board_and_searches(args)?;
    Ok(labelled(args, &view::graph(&board, &searches)?))
}

/// Says what a figure shows, so that a test can hold its counters to the snapshots.
fn labelled(args: &str, figure: &str) -> String {
    format!("<div data-shows=\"{args}\">{figure}</div>")
}

pub fn paths(args: &str) -> Result<String> {
    let [name, left, right] = args.lines().collect::<Vec<_>>()[..] else {
        bail!("it takes a puzzle and two lines");
    };
    let board = puzzle(name)?;
    let [left, right] = [left, right].map(|line| {
        let (title, search) = line.split_once(" = ").context("a line is `TITLE = SEARCH`")?;
        anyhow::Ok((title, run(&board, search)?.path.context("it finds no path")?))
    });
    let (left, right) = (left?, right?);
    Ok(view::paths(&board, [(left.0, &left.1), (right.0, &right.1)]))
}

fn board_and_searches(args: &str) -> Result<(Board, Vec<Search>)> {
    let (name, searches) = args.split_once(' ').context("write it as `PUZZLE SEARCH...`")?;
    let search = |name: &str| {
        Ok(match (name, name.split_once(':')) {
            ("bfs", _) => Search::Bfs,
            ("dfs", _) => Search::Dfs,
            ("ids", _) => Search::Ids(Repeats::default()),
            ("ids:set", _) => Search::IdsVisitedSet,
            (_, Some(("dfs", limit))) => Search::DfsTo(limit.parse()?),
            (_, Some(("ids", rule))) => Search::Ids(repeats(rule)?),
            _ => bail!("the viewer has no search called {name}"),
        })
    };
    Ok((puzzle(name)?, searches.split(' ').map(search).collect::<Result<_>>()?))
}
