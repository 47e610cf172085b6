//! Finding where each puzzle of a file begins, and which format it is in.

use std::io::Read;

use super::error::excerpt;
use super::lines::{Line, Lines, MAX_BLOCK};
use super::{Cause, Hints, Puzzle, ReadError, Size, grid, letters, lists, printable};
use crate::Board;

/// The puzzles of a file, one at a time. After a bad puzzle it goes on with the next.
///
/// ```
/// use rush_hour::formats::{Hints, Reader};
///
/// let file = "ooooAAoooooooooo\nooooAAAoAooooooo\nooooAABoooBooooo\n";
/// let puzzles: Vec<_> = Reader::new(file.as_bytes(), "small", Hints::default()).collect();
/// assert_eq!(puzzles[1].as_ref().unwrap_err().line, 2);
/// assert_eq!(puzzles[2].as_ref().unwrap().name, "small:3");
/// ```
pub struct Reader<R> {
    lines: Lines<R>,
    stem: String,
    hints: Hints,
    /// Whether a puzzle or a fault has been given out.
    begun: bool,
    /// Whether the file has one board on each line. Any other line is then a fault, not a title.
    collection: bool,
}

/// What a line begins.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Start {
    Title,
    Size(Size),
    VehicleCount,
    Grid,
    Collection,
    Csv,
    Princeton,
}

/// What stands above a board.
#[derive(Default)]
struct Heading {
    titles: Vec<Line>,
    size: Option<(Size, usize)>,
}

impl<R: Read> Reader<R> {
    /// Reads from `source`. `stem` is its file's name without the extension: it names the puzzles
    /// that have no name, and may give the size that a CSV file lacks.
    pub fn new(source: R, stem: &str, hints: Hints) -> Self {
        let (lines, stem) = (Lines::new(source), printable(stem).into_owned());
        Self { lines, stem, hints, begun: false, collection: false }
    }

    fn read(&mut self) -> Result<Option<Puzzle>, ReadError> {
        let mut heading = Heading::default();
        while !self.collection {
            let Some(start) = self.start(&heading)? else { return self.end(&heading) };
            match start {
                Start::Title => heading.titles.extend(self.lines.next()),
                Start::Size(size) => heading.size = self.lines.next().map(|at| (size, at.number)),
                Start::VehicleCount => drop(self.lines.next()),
                Start::Collection => self.collection = true,
                Start::Grid | Start::Csv | Start::Princeton => {
                    return self.block(start, &heading).map(Some);
                }
            }
        }
        self.board_on_a_line()
    }

    /// Looks at the next line, and at the one after where that is not enough.
    fn start(&mut self, heading: &Heading) -> Result<Option<Start>, ReadError> {
        let ahead = self.lines.peek(2);
        let (Some(line), next) = (ahead.first(), ahead.get(1)) else { return Ok(None) };
        if line.binary || heading.titles.len() > MAX_BLOCK {
            let error = if line.binary { Cause::NotText } else { Cause::NoPuzzle }.at(line.number);
            return Err(self.lines.abandon(error));
        }
        let size = heading.size.map(|(size, _)| size);
        let above_size = next.is_some_and(|next| next.size().is_some());
        let one_word = line.words().count() == 1;
        Ok(Some(if lists::is_csv(line) {
            Start::Csv
        } else if lists::is_placement(line) {
            Start::Princeton
        } else if letters::is_whole_board(line, next, size.or(self.hints.size)) {
            Start::Collection
        } else if size.is_some_and(|size| grid::is_vehicle_count(line, size)) && !above_size {
            Start::VehicleCount
        } else if size.is_some() && (!line.is_comment() || grid::is_row(line, None, next)) {
            Start::Grid
        } else if above_size && (one_word || line.size().is_none()) {
            Start::Title
        } else if let Some(size) = line.size() {
            Start::Size(size)
        } else if grid::is_row(line, None, next) && !line.text.contains(':') {
            Start::Grid
        } else {
            Start::Title
        }))
    }

    /// The file is over. Anything under the last puzzle but a comment was meant to be another.
    fn end(&mut self, heading: &Heading) -> Result<Option<Puzzle>, ReadError> {
        let stray = heading.titles.iter().find(|line| !line.is_comment());
        match (self.lines.fault.take(), heading.size, stray) {
            (Some(fault), ..) => Err(fault),
            (_, Some((size, line)), _) => Err(Cause::RowCount { size, found: 0 }.at(line)),
            _ if !self.begun => Err(Cause::NoPuzzle.at(stray.map_or(1, |line| line.number))),
            (.., Some(line)) => Err(Cause::StrayText.at(line.number)),
            _ => Ok(None),
        }
    }

    /// A puzzle of several lines.
    fn block(&mut self, start: Start, heading: &Heading) -> Result<Puzzle, ReadError> {
        let first = self.lines.peek(1)[0].number;
        let line = heading.size.map_or(first, |(_, line)| line);
        let size = heading.size.map(|(size, _)| size).or(self.hints.size);
        let mut block = Vec::from_iter(self.lines.next());
        while match start {
            Start::Grid => grid::goes_on(&block, &mut self.lines, size),
            _ => self.lines.peek(1).first().is_some_and(|next| lists::goes_on(&block, next)),
        } {
            block.extend(self.lines.next());
            if block.len() > MAX_BLOCK {
                return Err(self.lines.abandon(Cause::LongBlock.at(line)));
            }
        }
        if self.lines.peek(1).is_empty()
            && let Some(fault) = self.lines.fault.take()
        {
            return Err(fault);
        }
        if let Some(line) = heading.titles.last().filter(|it| size.is_none() && it.is_numbers()) {
            return Err(Cause::BadSize(excerpt(&line.text)).at(line.number));
        }
        let goal = self.hints.goal.as_deref();
        let names = heading.titles.iter().map(|title| &title.text).chain([&self.stem]);
        let list_size = size.or_else(|| names.filter_map(|name| Size::mentioned_in(name)).next());
        let board = match start {
            Start::Csv => lists::csv(&block, list_size, goal),
            Start::Princeton => lists::princeton(&block, list_size, goal),
            _ => grid::board(&block, size, line, goal),
        }?;
        let title = heading.titles.last().filter(|_| start != Start::Csv);
        Ok(self.puzzle(board, line, title))
    }

    fn board_on_a_line(&mut self) -> Result<Option<Puzzle>, ReadError> {
        while let Some(line) = self.lines.next() {
            if !line.is_comment() || letters::is_whole_board(&line, None, self.hints.size) {
                let board = letters::whole_board(&line, &self.hints);
                let board = board.map_err(|cause| cause.at(line.number))?;
                return Ok(Some(self.puzzle(board, line.number, None)));
            }
        }
        self.lines.fault.take().map_or(Ok(None), Err)
    }

    /// One word above a board is its name. A longer title only tells one puzzle from the next.
    fn puzzle(&mut self, board: Board, line: usize, title: Option<&Line>) -> Puzzle {
        let alone = !self.begun && self.lines.peek(2).iter().all(Line::is_comment);
        let title = title.filter(|title| !title.is_comment());
        let name = match title.map(|title| title.words().collect::<Vec<_>>()) {
            Some(words) if words.len() == 1 || !alone => words.join(" "),
            _ if alone => self.stem.clone(),
            _ => format!("{}:{line}", self.stem),
        };
        Puzzle { name, board, line }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = Result<Puzzle, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let puzzle = self.read();
        self.begun = true;
        puzzle.transpose()
    }
}
