//! Numbers for sentences and tables, each found by searching when the book is built.
//!
//! A *query* is `PUZZLE SEARCH QUANTITY` (`test3 bfs checked`) or `PUZZLE QUANTITY`
//! (`test3 legal`). [`crate::searches`] lists the searches.
//!
//! | Directive | Becomes |
//! |---|---|
//! | `n QUERY` | The number. With lists, as in `test2,test3 bfs,ids checked`, a table's cells. |
//! | `ratio QUERY / QUERY` | The first divided by the second. |
//! | `assert QUERY = QUERY` | Nothing. It guards a claim made in words; also `<`, and plain numbers. |
//! | `path PUZZLE SEARCH` | The path, as Python prints it. |
//! | `rounds PUZZLE SEARCH...` | A table's rows: the nodes checked in each round of each search. |

use anyhow::{Context, Result, bail, ensure};
use rush_hour::search::{Limits, Problem};
use rush_hour::{Game, Metric, count, notation};

use crate::searches::{estimate, puzzle, run};

/// Every combination of the listed words, as the cells of a table's row.
pub fn cells(args: &str) -> Result<String> {
    let mut queries = vec![String::new()];
    for list in args.split_whitespace() {
        let longer = |query: String| list.split(',').map(move |word| format!("{query} {word}"));
        queries = queries.into_iter().flat_map(longer).collect();
    }
    let cells = queries.iter().map(|query| value(query).map(with_commas));
    Ok(cells.collect::<Result<Vec<_>>>()?.join(" | "))
}

pub fn ratio(args: &str) -> Result<String> {
    let (top, bottom) = args.split_once(" / ").context("write it as `QUERY / QUERY`")?;
    let ratio = value(top)? as f64 / value(bottom)? as f64;
    Ok(if ratio < 10.0 { format!("{ratio:.1}") } else { with_commas(ratio.round() as u128) })
}

pub fn assert(args: &str) -> Result<String> {
    let (left, right) = args.split_once(['=', '<']).context("a claim has `=` or `<`")?;
    let (left, right) = (value(left)?, value(right)?);
    let holds = if args.contains('<') { left < right } else { left == right };
    ensure!(holds, "the page's claim is no longer true: these are {left} and {right}");
    Ok(String::new())
}

pub fn path(args: &str) -> Result<String> {
    let (name, search) = args.split_once(' ').context("write it as `PUZZLE SEARCH`")?;
    Ok(notation(&run(&puzzle(name)?, search)?.path.context("it finds no path")?))
}

pub fn rounds(args: &str) -> Result<String> {
    let (name, searches) = args.split_once(' ').context("write it as `PUZZLE SEARCH...`")?;
    let board = puzzle(name)?;
    let runs: Vec<_> = searches.split(' ').map(|s| run(&board, s)).collect::<Result<_>>()?;
    let longest = runs.iter().map(|run| run.rounds.len()).max().unwrap_or(0);
    let row = |limit: usize| {
        let cell = |rounds: &[u64]| rounds.get(limit).map(|&checked| with_commas(checked.into()));
        let cells: Vec<_> = runs.iter().map(|run| cell(&run.rounds).unwrap_or_default()).collect();
        format!("| {limit} | {} |", cells.join(" | "))
    };
    Ok((0..longest).map(row).collect::<Vec<_>>().join("\n"))
}

fn value(query: &str) -> Result<u128> {
    match query.split_whitespace().collect::<Vec<_>>()[..] {
        [number] => Ok(number.parse()?),
        [name, quantity] => of_board(name, quantity),
        [name, search, quantity] => of_search(name, search, quantity),
        _ => bail!("a query is `PUZZLE SEARCH QUANTITY` or `PUZZLE QUANTITY`"),
    }
}

fn of_board(name: &str, quantity: &str) -> Result<u128> {
    let board = puzzle(name)?;
    let game = Game::<u64>::new(&board, Metric::Steps);
    Ok(match quantity {
        "bound" => count::bound(&board).try_into()?,
        "legal" => count::legal(&board, Limits::MEMORY).context("too many")?.try_into()?,
        "reachable" => count::reachable(&board, Metric::Steps, Limits::MEMORY).states().into(),
        "number" => game.number(&game.start()).into(),
        "numbers" => game.numbers().context("too many")?.into(),
        "distance" | "blockers" | "clearance" => estimate(&game, quantity)?(&game.start()).into(),
        "vehicles" => board.vehicles().len() as u128,
        _ => bail!("a board has no quantity called {quantity}"),
    })
}

fn of_search(name: &str, search: &str, quantity: &str) -> Result<u128> {
    let board = puzzle(name)?;
    let run = run(&board, search)?;
    let path = || run.path.as_deref().context("it finds no path");
    Ok(u128::from(match quantity {
        "checked" => run.counts.checked,
        "expanded" => run.counts.expanded,
        "created" => run.counts.created,
        "generated" => run.generated,
        "frontier" => run.counts.peak_frontier,
        "rounds" => run.rounds.len() as u64,
        "last-round" => *run.rounds.last().context("it has no rounds")?,
        "solutions" => run.path.is_some().into(),
        "steps" => path()?.len() as u64,
        "slides" => board.slides(path()?) as u64,
        _ => bail!("a search has no quantity called {quantity}"),
    }))
}

fn with_commas(number: u128) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", with_commas(number / 1000), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lists_make_a_row_of_cells() {
        assert_eq!(cells("test2,test4 bfs,ids checked").unwrap(), "8 | 12 | 1,072 | 9,562");
    }

    #[test]
    fn a_false_claim_is_a_fault() {
        assert!(assert("test3 bfs steps = 7").is_ok());
        assert!(assert("test3 bfs steps < test3 ids:set steps").is_ok());
        assert!(assert("test3 bfs steps = test3 ids:set steps").is_err());
    }

    #[test]
    fn the_rounds_add_up_to_the_total() {
        assert_eq!(
            rounds("test2 ids ids:none").unwrap(),
            "| 0 | 1 | 1 |\n| 1 | 4 | 4 |\n| 2 | 7 | 8 |"
        );
        assert_eq!(cells("test2 ids,ids:none checked").unwrap(), "12 | 13");
    }
}
