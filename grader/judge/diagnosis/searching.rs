//! Holds the way that a search went against what a search of its kind does. The graph is the
//! program's own, so this works even where its game is wrong.

use rush_hour::Move;

use super::lead::boards;
use crate::judge::sight::{Id, START, Step, Walk};
use crate::model::{Caption, Exhibit, Finding, Mistake, Place, Task, Verdict};

/// A board that is expanded this often in a run that does not end is being gone round in circles.
pub const AGAIN: usize = 20;

/// Whether the walk is far enough along for its order to have been judged.
pub fn has_searched(walk: &Walk) -> bool {
    let has_rounds =
        walk.rounds() > 1 || (walk.rounds() == 1 && walk.times_tested(START) > Some(1));
    (walk.expanded().len() > 2 && walk.deepest() > 0)
        || (walk.run.task() == Task::Ids && has_rounds)
}

/// A search that does not go level by level, or round by round, though it should.
pub fn other_kind(walk: &Walk) -> Option<Finding> {
    let probe = &walk.run.probe;
    let jump = walk.out_of_level().map(|(earlier, later)| {
        let start = walk.expansions[0].board;
        boards(
            walk.run,
            &[(Caption::Start, start), (Caption::Earlier, earlier), (Caption::Later, later)],
        )
    });
    let longer = probe.solution.as_ref().filter(|it| it.len() > probe.steps && walk.is_whole);
    let depth = longer.map_or(walk.deepest(), Vec::len);
    match probe.task {
        Task::Bfs => Some(Finding::new(Mistake::DfsForBfs, walk.search(), jump?)),
        Task::Ids if !walk.expansions.is_empty() && walk.most_rounds() < depth => {
            let exhibit = jump.or(longer.map(|_| probe.exhibit()))?;
            Some(Finding::new(
                Mistake::SkipsLimits,
                walk.rounds_function().or(walk.search()),
                exhibit,
            ))
        }
        _ => None,
    }
}

fn again(walk: &Walk, mistake: Mistake, board: Id) -> Finding {
    Finding::new(mistake, walk.search(), boards(walk.run, &[(Caption::Again, board)]))
}

/// Where the states lie on a line, any check for repeats keeps a BFS from going back.
pub fn going_back(line: &Walk) -> Option<Finding> {
    let mut path: Vec<_> = line.expansions.iter().map(|it| it.board).collect();
    path.dedup();
    let is_twice =
        |board: &Id| *board != path[0] && path.iter().filter(|it| *it == board).count() > 1;
    let board = path.iter().copied().find(is_twice).filter(|_| line.run.task() == Task::Bfs)?;
    Some(again(line, Mistake::NoRepeatCheck, board))
}

/// A search without rounds that does not end, and keeps coming back to one board.
pub fn circling(walk: &Walk) -> Option<Finding> {
    let expanded = walk.expanded();
    let board = *expanded.iter().find(|&&it| walk.times_expanded(it) > AGAIN)?;
    match walk.run.task() {
        _ if walk.run.probe.verdict() > Verdict::Crash => None,
        Task::Bfs | Task::Dfs if expanded.len() == 1 => Some(again(walk, Mistake::SameNode, board)),
        Task::Dfs => Some(again(walk, Mistake::NoRepeatCheck, board)),
        _ => None,
    }
}

/// A count that is far short of the boards that the search was seen to expand.
pub fn undercount(walk: &Walk) -> Option<Finding> {
    let (count, expanded) = (walk.run.probe.count()?, walk.expanded().len());
    let exhibit = Exhibit::Count { board: walk.run.probe.board.clone(), count, expanded };
    let is_sure =
        walk.expansions.iter().all(|it| walk.roles.expands(walk.run.steps[it.step].place));
    (is_sure && expanded > 5 && count < expanded as i64 / 2)
        .then(|| Finding::new(Mistake::ImpossibleCount, walk.search(), exhibit))
}

/// The moves from `board` to these children, if they are not in the prescribed order.
fn unsorted(walk: &Walk, board: Id, children: &[Id]) -> Option<Exhibit> {
    let legal = walk.run.children(board);
    let step = |&child: &Id| Some(legal.iter().find(|it| it.2 == Some(child))?.0);
    let moves: Vec<Move> = children.iter().filter_map(step).collect();
    (!moves.is_sorted()).then_some(Exhibit::Order(walk.run.board(board)?.clone(), moves))
}

/// The first board whose children were made in another order than the prescribed one.
pub fn order<'a>(walk: &Walk<'_, 'a>) -> Option<(&'a Place, Exhibit)> {
    let steps = &walk.run.steps;
    walk.expansions.iter().filter(|_| !walk.edges.is_empty()).find_map(|expansion| {
        let is_expander = |it: &&Step| {
            it.given == Some(expansion.board) && walk.roles.expanders.contains(&it.place)
        };
        let returned = steps.iter().find(is_expander).map(|it| &it.returned);
        let children = returned.or(walk.children.get(&expansion.board))?;
        Some((steps[expansion.step].place, unsorted(walk, expansion.board, children)?))
    })
}

/// A BFS takes the start's children in the order of their moves, whatever else it makes of them.
pub fn first_level_order(walk: &Walk) -> Option<Finding> {
    let expanded = walk.expanded();
    let (&start, rest) = expanded.split_first().filter(|_| walk.run.task() == Task::Bfs)?;
    // A wrong game may reach a right board by a wrong move.
    let made = walk.children.get(&start)?;
    let is_right = made.len() == walk.run.children(start).len()
        && made.iter().all(|&it| walk.run.is_child(start, it));
    let exhibit = unsorted(walk, start, rest).filter(|_| is_right)?;
    Some(Finding::new(
        Mistake::WrongOrder,
        Some(walk.run.steps[walk.expansions[0].step].place),
        exhibit,
    ))
}
