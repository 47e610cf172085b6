//! The words and drawings that show a mistake.

use rush_hour::Move;
use unicode_width::UnicodeWidthStr;

use super::flaws::{drawn, feedback, grid_rows};
use crate::model::{Caption, Exhibit, Grid};

pub fn exhibit(exhibit: &Exhibit) -> String {
    match exhibit {
        Exhibit::Nothing => String::new(),
        Exhibit::Case(board, case) => {
            let (task, board, said) = (case.algorithm.word(), drawn(board), feedback(case));
            format!("Asked for {task} from\n{board}\n{}", said.replace(&format!("\n{board}"), ""))
        }
        Exhibit::Boards(boards) => side_by_side(boards),
        Exhibit::Count { board, count, expanded } => {
            format!(
                "{}\nIt expands {expanded} different boards, and its count is {count}.",
                drawn(board)
            )
        }
        Exhibit::Order(board, taken) => {
            let list =
                |moves: &[Move]| moves.iter().map(Move::to_string).collect::<Vec<_>>().join(", ");
            let due = list(&board.legal_moves());
            format!("{}\nyour order:   {}\nit should be: {due}", drawn(board), list(taken))
        }
    }
}

pub fn caption(caption: Caption) -> &'static str {
    match caption {
        Caption::File => "the file has",
        Caption::Loaded => "you read",
        Caption::Given => "you were given",
        Caption::Returned => "you made",
        Caption::Due => "it should be",
        Caption::Missing => "you never make",
        Caption::Afterwards => "it then became",
        Caption::Start => "from this start",
        Caption::Earlier => "you search this",
        Caption::Later => "before this",
        Caption::Again => "you come back to",
        Caption::Known => "you had seen",
        Caption::Dropped => "you never search",
    }
}

fn side_by_side(boards: &[(Caption, Grid)]) -> String {
    let column =
        |(above, grid): &(Caption, Grid)| [vec![caption(*above).into()], grid_rows(grid)].concat();
    let columns: Vec<Vec<String>> = boards.iter().map(column).collect();
    let line = |row: usize| {
        let padded = |column: &Vec<String>| {
            let width = column.iter().map(|it| it.width()).max().unwrap_or(0);
            let text = column.get(row).map_or("", |it| it);
            format!("{text}{}", " ".repeat(width + 4 - text.width()))
        };
        columns.iter().map(padded).collect::<String>().trim_end().to_owned()
    };
    (0..columns.iter().map(Vec::len).max().unwrap_or(0)).map(line).collect::<Vec<_>>().join("\n")
}
