use rush_hour::textbook::{Counter, Deepening, DepthDrop, DepthSkip};
use rush_hour::{Cell, Direction};

use super::*;
use crate::course::ROWS;
use crate::model::LispAnswer;

const DFS: Search = Search::DepthFirst(Deepening {
    skip: DepthSkip::Visited,
    drop: DepthDrop::OnPush,
    last_first: false,
    test: rush_hour::textbook::DepthTest::OnEntry,
    forgets_start: false,
});

fn grid(board: &Board) -> String {
    let name = |row, col| {
        board.vehicle_at(Cell::new(row, col)).map_or(".".into(), |it| format!("v-{}", it.name))
    };
    let row = |row| (0..board.cols()).map(|col| name(row, col)).collect::<Vec<_>>().join(" ");
    (0..board.rows()).map(row).collect::<Vec<_>>().join("/")
}

fn answer(search: Search, order: Order, board: &Board) -> LispAnswer {
    let trial = search.trial(board, order).unwrap();
    let (path, total) = (trial.path.unwrap(), trial.figures.total);
    LispAnswer {
        success: Some(true),
        boards: Some((0..=path.len()).map(|n| grid(&board.replay(&path[..n]).unwrap())).collect()),
        created: Some(total[Counter::Created] as i64),
        expanded: Some(total[Counter::Expanded] as i64),
        printed: "(SUCCESS #<GAME>)".into(),
    }
}

/// Grades a correct program whose answers are then changed.
fn changed(change: impl Fn(&mut LispAnswer)) -> Grade {
    grade_in(&COURSE, &Selection::default(), Language::Lisp, |question| {
        let search = if question.task == Task::Bfs { ROWS[0].search } else { DFS };
        let mut answer = answer(search, Order::Prescribed, &question.board);
        change(&mut answer);
        Ending::Searched(answer)
    })
}

#[test]
fn every_order_and_every_breadth_first_search_earns_full_marks() {
    let orders =
        [Order::Reversed, Order::Columns, Order::Directions, Order::Blanks(Direction::ALL)];
    for row in ROWS.iter().filter(|row| row.task() == Task::Bfs) {
        for (order, counts_start) in orders.into_iter().zip([true, false].into_iter().cycle()) {
            assert_perfect(&grade_in(&COURSE, &Selection::default(), Language::Lisp, |question| {
                let search = if question.task == Task::Bfs { row.search } else { DFS };
                let mut answer = answer(search, order, &question.board);
                answer.created = answer.created.map(|it| (it - i64::from(!counts_start)).max(0));
                Ending::Searched(answer)
            }));
        }
    }
}

#[test]
fn a_bfs_that_is_the_dfs_is_not_shortest() {
    let grade = grade_in(&COURSE, &Selection::default(), Language::Lisp, |question| {
        Ending::Searched(answer(DFS, Order::Prescribed, &question.board))
    });
    assert_eq!(case(&grade, "test3", Task::Bfs).verdict, Verdict::NotShortest);
    assert_eq!(mistakes(&grade), [Mistake::DfsForBfs]);
}

#[test]
fn too_many_created_nodes_are_not_taken_for_swapped_counts() {
    let inflated = changed(|it| it.created = it.created.map(|created| 1000 * created));
    assert!(score(&inflated) < 80.0);
    assert_eq!(mistakes(&inflated), [Mistake::ImpossibleCount]);
}

#[test]
fn counts_that_break_the_inequalities_cost_the_price_of_a_count() {
    let swapped = changed(|it| std::mem::swap(&mut it.created, &mut it.expanded));
    assert_eq!(mistakes(&swapped), [Mistake::CountsSwapped]);
    for count in [None, Some(-1), Some(50), Some(i64::MAX)] {
        let grade = changed(|it| (it.created, it.expanded) = (count, count));
        assert_eq!(
            (score(&grade), mistakes(&grade)),
            (72.0, vec![Mistake::ImpossibleCount]),
            "{count:?}"
        );
    }
}

#[test]
fn a_chain_with_a_gap_is_an_illegal_path() {
    let grade = changed(|it| {
        if let Some(boards) = it.boards.as_mut().filter(|boards| boards.len() > 2) {
            boards.remove(1);
        }
    });
    assert_eq!(case(&grade, "jam3", Task::Bfs).verdict, Verdict::IllegalPath);
    let orphan = changed(|it| it.boards = it.boards.as_mut().unwrap().pop().map(|goal| vec![goal]));
    assert_eq!(mistakes(&orphan), [Mistake::NoParents]);
}

#[test]
fn boards_may_be_kept_by_column_and_any_other_layout_is_held() {
    let by_column = |grid: &mut String| {
        let cells: Vec<_> = grid.split([' ', '/']).collect();
        *grid = [0, 1, 2, 3, 4, 5]
            .map(|col| [0, 1, 2, 3, 4, 5].map(|row| cells[6 * row + col]).join(" "))
            .join("/");
    };
    let flip = |grid: &mut String| *grid = grid.rsplit('/').collect::<Vec<_>>().join("/");
    assert_perfect(&changed(|it| it.boards.iter_mut().flatten().for_each(by_column)));
    let upside_down = changed(|it| it.boards.iter_mut().flatten().for_each(flip));
    assert!(matches!(upside_down.standing, Standing::Held { .. }));
}

#[test]
fn a_dfs_that_gives_up_on_long_paths_is_held_but_one_that_always_does_is_graded() {
    let limited = |limit: usize| {
        grade_in(&COURSE, &Selection::default(), Language::Lisp, |question| {
            let is_dfs = question.task == Task::Dfs;
            let search = if is_dfs { DFS } else { ROWS[0].search };
            let mut answer = answer(search, Order::Prescribed, &question.board);
            answer.success = Some(!is_dfs || answer.boards.as_ref().unwrap().len() <= limit);
            Ending::Searched(answer)
        })
    };
    assert!(matches!(limited(8).standing, Standing::Held { provisional: Some(80.0), .. }));
    assert_eq!(score(&limited(1)), 41.0);
}

#[test]
fn a_bfs_that_gives_up_is_held_only_if_a_depth_limit_explains_it() {
    let failing = |lengths: std::ops::Range<usize>| {
        changed(|it| it.success = Some(!lengths.contains(&it.boards.as_ref().unwrap().len())))
    };
    assert!(matches!(failing(7..999).standing, Standing::Held { provisional: Some(80.0), .. }));
    assert!(score(&failing(4..5)) < 80.0);
}

#[test]
fn nodes_that_cannot_be_read_are_held_and_so_is_a_stub() {
    let stubs: [fn(&mut LispAnswer); 3] =
        [|it| it.boards = None, |it| it.boards = Some(Vec::new()), |it| it.success = Some(false)];
    for stub in stubs {
        assert!(matches!(changed(stub).standing, Standing::Held { .. }));
    }
}
