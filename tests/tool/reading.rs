//! Files as people have them: the same board as from a clean file, or an error with its line.

use std::io::{self, Read};

use pretty_assertions::assert_eq;
use rush_hour::formats::{Cause, Format, Hints, PathError, Puzzle, ReadError, Reader, Size};
use rush_hour::formats::{decode, parse, parse_path, spreadsheet_safe, write};
use rush_hour::{Board, notation};

use crate::boards::{TEST2, TEST4};
use crate::round_trip::{FORMATS, position};

fn read(bytes: impl Read, hints: Hints) -> Vec<Result<Puzzle, ReadError>> {
    Reader::new(bytes, "file6x6", hints).collect()
}

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    format!("\u{FEFF}{text}").encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_format_reads_the_same_however_it_was_saved() {
    let board = Board::from_letters(TEST4).unwrap();
    for format in FORMATS {
        let clean = write(&board, "card", format);
        let texts = [
            clean.replace('\n', "\r\n"),
            clean.replace('\n', "\r"),
            format!("\u{FEFF}{clean}"),
            clean.replace(' ', "\t"),
            clean.replace(' ', "\u{A0} \u{A0}"),
            clean.replace('\n', "  \n\n"),
            clean.replace(',', ";"),
            clean.replace(',', "\t"),
            clean.to_uppercase(),
            clean.to_lowercase(),
            clean.trim_end().to_owned(),
            format!("The first card of the game\n==========\n\n{clean}"),
            format!("# made for week 3\n{clean}# the end\n"),
            clean.replacen('\n', "\n# a remark of mine\n", 3),
        ];
        let wide = [u16::to_le_bytes, u16::to_be_bytes].map(|bytes| utf16(&clean, bytes));
        for bytes in texts.into_iter().map(String::into_bytes).chain(wide) {
            let puzzles = read(&bytes[..], Hints::default());
            let found: Vec<_> =
                puzzles.into_iter().map(|it| it.map(|it| position(&it.board))).collect();
            assert_eq!(found, [Ok(position(&board))], "{}", decode(&bytes));
        }
    }
}

#[test]
fn a_board_may_be_typed_or_printed_in_other_ways() {
    let board = position(&Board::from_letters("gg.1 ...1").unwrap());
    for text in [
        "g g 0 c1\n0 0 0 c1",
        "2x4\nG g 0 C1\nNIL nil . c1",
        "2 4 # rows and columns\ng g 0 c1\n0 0 0 c1",
        "Size: 2 4\ng g 0 c1\n0 0 0 c1",
        "2,4\ng,g,0,c1\n0,0,0,c1",
        "[['g', 'g', '0', 'c1'],\n ['0', '0', '0', 'c1']]",
        "[['g', 'g', '0', 'c1'], ['0', '0', '0', 'c1']]",
        "g g . 1\n. . . 1",
        "gg.1 ...1",
        "rr.A\n...A",
        "RR.A\n...A",
        "AAoB\noooB",
        "XX.O\n...O",
        "2 4\nX,H,1,1,2\nB,V,4,1,2",
        "2 4\nLength;Row;Col;Note;Car;Orientation\n2.0;1;1;the red one;X;h\n2;1;4;;B;v",
    ] {
        assert_eq!(parse(text).as_ref().map(position), Ok(board.clone()), "{text}");
    }
}

#[test]
fn an_illegal_board_is_an_error_that_names_the_line_and_the_cause() {
    for (text, message) in [
        ("2 3\ng g c1\n\n0 c1 c1", "line 4: vehicle c1 is bent"),
        ("1 4\nc1 c1 0 c1", "line 2: vehicle c1 is split"),
        ("c1 c2 t1 0\ng g 0 0", "line 1: vehicle c1 covers only [0, 0]"),
        ("g g 0\n0 0", "line 2: this row has 2 cells, but the first row has 3"),
        ("2 3\ng g 0\n0 0", "line 3: the size is given as 2 by 3 (rows by columns), but this row"),
        ("3 3\ng g 0\nwhat is this row\n0 0 0", "line 3: the size is given as 3 by 3"),
        (
            "3 3\ng g 0\n0 0 0",
            "line 1: the size is given as 3 by 3 (rows by columns), but the number",
        ),
        (
            "1 3\ng g 0\n0 0 0",
            "line 1: the size is given as 1 by 3 (rows by columns), but the number",
        ),
        ("0 3\ng g 0", "line 1: `0 3` is not a size"),
        ("-1 3\ng g 0", "line 1: `-1 3` is not a size"),
        ("1 99999999999\ng g 0", "line 1: the board is 1 by 99999999999"),
        ("1 3\ng g ?", "line 2: `?` is not a blank"),
        (",g,g\n,,", "line 1: this row has an empty field"),
        ("jam\n6\n1 2 h 2\n2 2 v 2\n.", "line 4: vehicle v1 overlaps"),
        ("6\nX,H,0,3,2", "line 2: expected a row or column from 1 up, but found `0`"),
        ("X,H,1,3,2", "line 1: the file does not say how big"),
        ("X X 0\nG G 0", "line 1: the goal car could be G or X"),
        ("OOOOOOOOOOOOAAOOOOOOOOOOOOOOOOOOOONN", "line 1: the letters are all in one case"),
        ("", "line 1: there is no puzzle"),
        ("1 2\ng g\n1 2\ng g", "line 3: a second puzzle"),
    ] {
        let found = parse(text).unwrap_err().to_string();
        assert!(found.starts_with(message), "{text}\ngave {found}");
    }
}

#[test]
fn a_grid_in_which_two_cars_could_be_the_goal_is_refused_until_one_is_named() {
    for (rows, one, other) in [
        ("aab... ..b... gg.f.. ...f.. ...... ......", "a", "g"),
        ("ggb... ..b... aa.f.. ...f.. ...... ......", "a", "g"),
        ("a.b... a.b... gg.f.. ...f.. ...... ......", "a", "g"),
        ("aab... ..b... gg.c.. ...c.. ...... ......", "g", "a"),
        ("aab... ..b... rr.q.. ...q.. ...... ......", "r", "a"),
        ("rrb... ..b... gg.c.. ...c.. ...... ......", "r", "g"),
        ("rrB... ..B... gg.C.. ...C.. ...... ......", "r", "g"),
        ("xxb... ..b... aa.c.. ...c.. ...... ......", "x", "a"),
        ("AAB... ..B... GG.F.. ...F.. ...... ......", "A", "G"),
        ("AAB... ..B... RR.Q.. ...Q.. ...... ......", "A", "R"),
        ("AAB... ..B... PP.C.. ...C.. ...... ......", "A", "P"),
    ] {
        let text = rows.replace(' ', "\n");
        assert_eq!(parse(&text).unwrap_err().cause, Cause::TwoGoals(one.into(), other.into()));
        let hints = Hints { goal: Some(other.into()), size: None };
        let board = read(text.as_bytes(), hints).remove(0).unwrap().board;
        assert_eq!(&*board.goal().unwrap().name, other, "{rows}");
    }
}

#[test]
fn a_goal_car_that_its_letter_and_its_place_single_out_is_not_ambiguous() {
    for (rows, goal) in [
        ("GGB... ..B... AA.F.. ...F.. ...... ......", "A"),
        ("XXB... ..B... AA.F.. ...F.. ...... ......", "X"),
        ("rrB... ..B... AA.F.. ...F.. ...... ......", "r"),
        ("aab... ..b... rr.f.. ...f.. gg.... ......", "r"),
        ("g.b... g.b... aa.f.. ...f.. ...... ......", "a"),
    ] {
        let board = parse(&rows.replace(' ', "\n")).unwrap();
        assert_eq!(&*board.goal().unwrap().name, goal, "{rows}");
    }
}

#[test]
fn a_drawn_exit_is_read_at_the_right_of_the_goal_car_and_named_anywhere_else() {
    let board = position(&Board::from_letters("11.2 ...2 gg..").unwrap());
    for text in [
        "3 4\n2\nAA.B\n...B\nPP..K",
        "3 4\n3\nAA.B\n...B\nPP.. K\n",
        "3 4\n2\nA A . B\n. . . B\nP P . . K",
        "3 4\n2\naa.b\n...b\npp..k",
        "3 4\nAA.B\n...B\nPP..K",
        "AA.B\n...B\nPP..K",
    ] {
        assert_eq!(parse(text).as_ref().map(position), Ok(board.clone()), "{text}");
    }
    for (rows, message) in [
        (" AA.B\n ...B\nKPP..", "line 5: the exit `K` is on the left"),
        ("   K\nAA.P\n...P\n....", "line 3: the exit `K` is at the top"),
        ("AA.P\n...P\n....\n   K", "line 6: the exit `K` is at the bottom"),
        ("AA.P\n...P\n....\n...K", "line 6: the exit `K` is at the bottom"),
        ("AA.BK\n...B\nPP..", "line 3: the exit `K` is in another row"),
        ("AA.B\n...B\nPP.K", "line 5: vehicle K covers only"),
    ] {
        let found = parse(&format!("3 4\n2\n{rows}")).unwrap_err().to_string();
        assert!(found.starts_with(message), "{rows}\ngave {found}");
    }
}

#[test]
fn hints_settle_the_goal_car_and_the_size() {
    let hints = Hints { goal: Some("b".into()), size: Some(Size { rows: 2, cols: 4 }) };
    for text in ["A,H,1,1,2\nB,H,1,2,2", "AA..\nBB..", "AAooBBoo"] {
        let board = read(text.as_bytes(), hints.clone()).remove(0).unwrap().board;
        assert_eq!((board.cols(), &*board.goal().unwrap().name), (4, "B"), "{text}");
    }
}

#[test]
fn a_bad_line_anywhere_in_a_collection_costs_only_itself() {
    let good = "1 ooooooooooooAAooooooooooooooooooooox 5";
    for bad in [
        "ooooooooooooAAooooooooooooooooooooo",
        "ooooooooooooAAoAoooooooooooooooooooo",
        "AAB",
        "60 IBBxoo",
    ] {
        for place in 0..3 {
            let mut lines = [good; 3];
            lines[place] = bad;
            let results = read(lines.join("\n").as_bytes(), Hints::default());
            let names = results.into_iter().map(|it| it.map(|it| it.name).map_err(|it| it.line));
            let expected =
                (1..=3).map(|n| if n == place + 1 { Err(n) } else { Ok(format!("file6x6:{n}")) });
            assert_eq!(names.collect::<Vec<_>>(), expected.collect::<Vec<_>>());
        }
    }
}

#[test]
fn a_puzzle_is_named_by_its_name_line_or_else_its_file() {
    let names = |text: &str| {
        let puzzles = read(text.as_bytes(), Hints::default());
        puzzles.into_iter().map(|it| it.unwrap().name).collect::<Vec<_>>()
    };
    assert_eq!(names("1 2\ng g"), ["file6x6"]);
    assert_eq!(names("mine\n1 2\ng g"), ["mine"]);
    assert_eq!(names("A title of mine\n1 2\ng g"), ["file6x6"]);
    assert_eq!(
        names("Level 1\nXX.\n...\nLevel 2\nXX.\n...\n\n.XX\n..."),
        ["Level 1", "Level 2", "file6x6:8"]
    );
}

#[test]
fn an_endless_source_is_refused_after_a_little_of_it() {
    let text = "these words are no puzzle at all\nnor is any line that follows\n".repeat(50_000);
    let sources: [(Box<dyn Read>, _); 4] = [
        (Box::new(io::repeat(b'g')), Cause::LongLine),
        (Box::new(io::repeat(0)), Cause::NotText),
        (Box::new(text.as_bytes()), Cause::NoPuzzle),
        (Box::new(io::Cursor::new("0 0 0\n".repeat(500_000))), Cause::LongBlock),
    ];
    for (source, cause) in sources {
        let mut source = source.take(3_000_000);
        let causes: Vec<_> = read(&mut source, Hints::default())
            .into_iter()
            .map(|it| it.unwrap_err().cause)
            .collect();
        assert_eq!(causes, [cause]);
        assert!(source.limit() > 2_500_000);
    }
}

#[test]
fn names_are_kept_where_a_format_allows_them() {
    let board = parse("2 5\ng g 0 0 v7\nv2 v2 v2 0 v7").unwrap();
    assert_eq!(write(&board, "x", Format::Cs440), "2 5\ng g 0 0 c7\nt2 t2 t2 0 c7\n");
    assert!(
        write(&board, "6 x:1", Format::Cmsc471).starts_with("puzzle-6-x-1\n2 5\ng g nil nil v7\n")
    );
    let board = parse("XXQ\n..Q\nBB.").unwrap();
    assert_eq!(write(&board, "x", Format::Letters), "XXQ\n..Q\nBB.\n");
}

#[test]
fn a_path_is_read_as_any_program_prints_it() {
    let expected = "[[[2, 5], 2], [[2, 3], 1], ['exit']]";
    for text in [
        expected,
        "[[2, 5], 2], [[2, 3], 1], ['exit']]",
        "Path for test2: ([[[2, 5], 2], [[2, 3], 1], [u'exit']], 8)",
        "[[[2,5],2],\r\n [[2,3],1],[\"exit\"]]\n8 nodes",
        "[((2, 5), 2), ((2, 3), 1), ‘exit’]",
        "([[2, 5, 2], [2, 3, 1]], 'exit', 8)",
    ] {
        let (path, exits) = parse_path(text).unwrap();
        assert_eq!((notation(&path).as_str(), exits), (expected, true), "{text}");
        assert!(Board::from_letters(TEST2).unwrap().replay(&path).unwrap().is_solved());
    }
    assert_eq!(parse_path("[[[2, 5]], [[2, 3], 1]]"), Err(PathError::Incomplete(1)));
    assert_eq!(parse_path("[[[2, 5], 2], [[2, 3], 4]]"), Err(PathError::Direction(2, 4)));
    assert_eq!(parse_path("[[[2, -1], 2]]"), Err(PathError::Word(1, "-1".into())));
    assert_eq!(parse_path("[['exit'], [[2, 5], 2]]"), Err(PathError::AfterExit));
    assert_eq!(parse_path("(None, 17)"), Err(PathError::Missing));
}

#[test]
fn no_text_becomes_a_formula() {
    for text in ["=1", "+1", "-1", "@A1", "\t1", "\r1", "  =1"] {
        assert_eq!(spreadsheet_safe(text), format!("'{text}"));
    }
}
