use super::Counter::{Checked, Created, Expanded, Removed};
use super::*;
use crate::search::{self, Limits, Repeats};
use crate::{Board, Game, Metric};

const TEST2: &str = "...... ...... ...gg1 .....1 .....1 ......";
const TEST3: &str = "...... ...1.. 3gg1.. 3..1.. 3222.. ......";
const TEST4: &str = "11...2 3..4.2 3gg4.2 3..4.. 5...66 5.777.";
/// Two cars block the way, so there are several shortest paths.
const FORK: &str = "...... ....12 ..gg12 ...... ...... ......";

type Meter<'a> = Metered<'a, Game<u64>>;
type Answer = Option<Path<Game<u64>>>;

fn game(letters: &str) -> Game<u64> {
    Game::new(&Board::from_letters(letters).unwrap(), Metric::Steps)
}

fn measure(letters: &str, search: impl Fn(&Meter) -> Answer) -> (Answer, Tally) {
    let game = game(letters);
    let meter = Metered::new(&game);
    (search(&meter), meter.total())
}

fn breadth(test: BreadthTest, skip: BreadthSkip) -> impl Fn(&Meter) -> Answer {
    move |meter| BreadthFirst { test, skip }.run(meter)
}

fn skipping(skip: DepthSkip) -> Deepening {
    Deepening { skip, ..Deepening::default() }
}

#[test]
fn correct_breadth_first_searches_give_the_known_counts() {
    let counts = |test, skip, counter: Counter| {
        [TEST2, TEST3, TEST4].map(|letters| measure(letters, breadth(test, skip)).1[counter])
    };
    let (removal, reached) = (BreadthTest::OnRemoval, BreadthSkip::Reached);
    assert_eq!(counts(removal, reached, Checked), [8, 43, 1072]);
    assert_eq!(counts(removal, reached, Expanded), [7, 42, 1071]);
    assert_eq!(counts(removal, reached, Created), [13, 44, 1076]);
    assert_eq!(counts(BreadthTest::OnQueueing, reached, Expanded), [3, 41, 1065]);
    assert_eq!(counts(removal, BreadthSkip::Both, Removed), [8, 80, 3675]);
    assert_eq!(measure(TEST3, breadth(removal, BreadthSkip::Explored)).1[Checked], 203);
}

#[test]
fn correct_deepening_searches_give_the_known_counts() {
    let count = |search: Deepening, counter: Counter| {
        measure(TEST3, |meter| search.run(meter, 0..)).1[counter]
    };
    let stack = |skip, drop| Deepening { drop, ..skipping(skip) };
    assert_eq!(count(skipping(DepthSkip::Parent), Checked), 7588);
    assert_eq!(count(stack(DepthSkip::Path, DepthDrop::OnEntry), Removed), 8393);
    assert_eq!(count(stack(DepthSkip::Round, DepthDrop::OnPush), Checked), 281);
}

#[test]
fn deepening_agrees_with_the_library_under_each_rule_that_both_have() {
    let rules = [
        (DepthSkip::All, Repeats::All),
        (DepthSkip::Round, Repeats::Round),
        (DepthSkip::Path, Repeats::Path),
        (DepthSkip::Nothing, Repeats::None),
    ];
    for letters in [TEST2, TEST3, FORK] {
        for (skip, repeats) in rules {
            let (path, tally) = measure(letters, |meter| skipping(skip).run(meter, 0..));
            let library = search::ids(&game(letters), repeats, Limits::default(), &mut ());
            assert_eq!((path.as_deref(), tally[Checked]), (library.path(), library.counts.checked));
        }
    }
}

#[test]
fn each_edition_is_one_combination_of_the_choices() {
    let stack = Deepening { last_first: true, ..skipping(DepthSkip::Path) };
    for letters in [TEST2, TEST3, FORK] {
        let same = |edition: fn(&Meter) -> Answer, chosen: &dyn Fn(&Meter) -> Answer, counter| {
            let (edition, chosen) = (measure(letters, edition), measure(letters, chosen));
            assert_eq!(edition.0, chosen.0);
            assert_eq!(edition.1[Checked], chosen.1[counter]);
            assert_eq!(edition.1[Expanded], chosen.1[Expanded]);
        };
        same(second::bfs, &breadth(BreadthTest::OnRemoval, BreadthSkip::Closed), Removed);
        same(third::bfs, &breadth(BreadthTest::OnQueueing, BreadthSkip::Reached), Checked);
        same(fourth::bfs, &breadth(BreadthTest::OnGeneration, BreadthSkip::Reached), Checked);
        same(third::ids, &|meter| skipping(DepthSkip::Nothing).run(meter, 0..), Checked);
        same(fourth::ids, &|meter| stack.run(meter, 1..), Removed);
    }
}

#[test]
fn a_stack_finds_another_path_of_the_same_length() {
    let [first, last] = [third::ids, fourth::ids].map(|ids| measure(FORK, ids).0.unwrap());
    assert_eq!(first.len(), last.len());
    assert_ne!(first, last);
}

#[test]
fn a_visited_set_makes_deepening_miss_the_shortest_path() {
    let steps = |letters| {
        measure(letters, |meter| skipping(DepthSkip::Visited).run(meter, 0..)).0.unwrap().len()
    };
    assert_eq!([steps(TEST3), steps(TEST4)], [11, 30]);
}

#[test]
fn a_spent_budget_ends_a_search_that_would_never_end() {
    let stuck = game("gg.# ..11");
    let meter = Metered::with_budget(&stuck, 1000);
    assert_eq!(third::ids(&meter), None);
    assert!(meter.is_spent());
}

#[test]
fn the_rounds_add_up_to_the_total() {
    let test2 = game(TEST2);
    let meter = Metered::new(&test2);
    Deepening::default().run(&meter, 0..);
    assert_eq!(meter.rounds().iter().map(|round| round[Checked]).collect::<Vec<_>>(), [1, 4, 7]);
    assert_eq!(meter.total()[Checked], 12);
}
