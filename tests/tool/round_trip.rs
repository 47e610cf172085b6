//! Whatever is written can be read, and whatever is read gives a board or an error.

use proptest::prelude::*;
use rush_hour::formats::{Format, Hints, Reader, Size, parse, parse_path, write};
use rush_hour::{Axis, Board, Cell};

use crate::boards::{boards, seeded};

pub const FORMATS: [Format; 6] =
    [Format::Cs440, Format::Cmsc471, Format::Letters, Format::Line, Format::Princeton, Format::Csv];

type Position = (usize, usize, Vec<(Cell, Axis, usize)>, Vec<Cell>, Option<Cell>);

/// Everything about a board but its names.
pub fn position(board: &Board) -> Position {
    let vehicles = board.vehicles().iter().map(|it| (it.first, it.axis, it.length)).collect();
    (board.rows(), board.cols(), vehicles, board.walls().to_vec(), board.goal().map(|g| g.first))
}

fn read_all(text: &str, size: Option<Size>) -> Vec<Result<Position, String>> {
    let puzzles = Reader::new(text.as_bytes(), "file", Hints { size, goal: None });
    puzzles.map(|it| it.map(|it| position(&it.board)).map_err(|error| error.to_string())).collect()
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn a_board_survives_every_format_alone_and_repeated(board in boards(16, 40), copies in 1..4_usize) {
        for format in FORMATS {
            let size = Size { rows: board.rows(), cols: board.cols() };
            let text = vec![write(&board, "a name", format); copies].join("\n");
            let read = read_all(&text, (format == Format::Csv).then_some(size));
            prop_assert_eq!(read, vec![Ok(position(&board)); copies], "{:?}\n{}", format, text);
        }
    }

    #[test]
    fn a_course_file_keeps_its_names_and_needs_no_size_line(board in boards(8, 12)) {
        let text = write(&board, "name", Format::Cmsc471);
        prop_assert_eq!(parse(&text), Ok(board.clone()));
        let text = write(&board, "name", Format::Cs440);
        let (_, rows) = text.split_once('\n').unwrap();
        prop_assert_eq!(parse(rows), parse(&text), "{}", rows);
    }

    #[test]
    fn mangled_text_never_panics_and_errors_stay_printable(
        board in boards(7, 10),
        format in 0..FORMATS.len(),
        edits in prop::collection::vec((any::<usize>(), 0..4_usize, "[0-9gvhxXoO.#,; \n\r\t\u{0}\u{1b}é\u{a0}]{0,3}|99999999999999999999|18446744073709551615"), 1..6),
    ) {
        let mut bytes = write(&board, "name", FORMATS[format]).repeat(2).into_bytes();
        for (at, cut, insert) in edits {
            let at = at % (bytes.len() + 1);
            bytes.splice(at..bytes.len().min(at + cut), insert.bytes());
        }
        for result in Reader::new(&bytes[..], "6x6", Hints::default()) {
            let shown = result.map_or_else(|error| error.to_string(), |it| format!("{} {}", it.name, it.board));
            prop_assert!(!shown.contains(['\u{1b}', '\0', '\r']), "{shown:?}");
        }
    }

    #[test]
    fn any_text_is_a_path_or_an_error(text in "[\\[\\]() ,0-9'é\u{1b}-]{0,40}(exit)?[\\]0-3,]{0,9}") {
        if let Err(error) = parse_path(&text) {
            prop_assert!(!error.to_string().contains(char::is_control));
        }
    }
}
