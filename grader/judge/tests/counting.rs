use super::*;

#[test]
fn every_convention_has_a_name_of_its_own_that_finds_it() {
    for task in [Task::Bfs, Task::Ids] {
        let all = Convention::all(task);
        let names: std::collections::HashSet<String> = all.iter().map(|it| it.name()).collect();
        assert_eq!(names.len(), all.len());
        for &convention in all.iter().step_by(37) {
            assert_eq!(Convention::named(task, &convention.name()), Some(convention));
        }
    }
}

#[test]
fn the_report_names_each_edition() {
    let grade = graded(|question| {
        let (path, count) = following("4th-edition", question.task, &question.board);
        json!([written(&path.unwrap()), count])
    });
    assert_perfect(&grade);
    assert_eq!(grade.max_score, 80.0);
    let named = grade.conventions.iter().filter(|it| it.editions.contains(&"4th-edition"));
    assert_eq!(named.count(), 2);
}

#[test]
fn a_solved_start_may_count_zero_or_one() {
    for special in [0, 1] {
        assert_perfect(&graded(|it| {
            counting(it, |n| if it.puzzle == "test0" { special } else { n })
        }));
    }
}

#[test]
fn a_possible_count_passes_whatever_the_others_are() {
    for stray in [-1, 1, 2, 5, 1000] {
        for puzzle in ["test2", "jam3", "test3"] {
            assert_perfect(&graded(|it| {
                counting(it, |n| n + stray * i64::from(it.puzzle == puzzle && it.task == Task::Bfs))
            }));
        }
    }
}

#[test]
fn impossible_counts_cost_the_price_of_a_count_once() {
    let changes: [fn(i64) -> i64; 4] = [|_| -1, |_| 7777, |n| n + 1_000_000_000, |_| i64::MAX];
    for change in changes {
        let grade = graded(|question| counting(question, change));
        assert_eq!((score(&grade), mistakes(&grade)), (72.0, vec![Mistake::ImpossibleCount]));
    }
}

fn tripled(course: &Course, selection: &Selection) -> Grade {
    grade_in(course, selection, Language::Python, |it| Ending::Returned(counting(it, |n| 3 * n)))
}

#[test]
fn a_ruling_settles_a_group_under_its_name_and_under_that_of_the_first_release() {
    let grade = tripled(&COURSE, &Selection::default());
    assert_perfect(&grade);
    let names = ["counts-c82a589d", "counts-91d3dbbf"];
    assert_eq!(
        grade.group.as_deref(),
        Some(names[0]),
        "instructors have this name in their settings"
    );
    for group in names {
        let ruled = |ruling: &str| {
            let course = Course::with_settings(|text| format!("{text}{group} = \"{ruling}\"\n"));
            tripled(&course.unwrap(), &Selection::default())
        };
        assert_perfect(&ruled("accept"));
        let rejected = ruled("reject");
        assert_eq!((score(&rejected), mistakes(&rejected)), (72.0, vec![Mistake::OtherCounting]));
    }
}

#[test]
fn odd_counts_pass_and_no_mistake_is_guessed() {
    let changes: [fn(i64) -> i64; 5] = [|n| n + 1, |n| n + 2, |n| n + 7, |n| 2 * n, |n| 2 * n + 1];
    for selection in [only(&["test0", "test1", "test2", "test3"]), Selection::default()] {
        for change in changes {
            let program = |question: &Question| Ending::Returned(counting(question, change));
            let grade = grade_in(&COURSE, &selection, Language::Python, program);
            assert_perfect(&grade);
        }
    }
}

#[test]
fn the_last_move_first_must_be_kept_to() {
    let grade = graded(|question| {
        let is_odd = question.puzzle == "jam3" && question.task == Task::Ids;
        let name = if is_odd { "checked last-first" } else { "checked" };
        let (path, count) = following(name, question.task, &question.board);
        json!([written(&path.unwrap()), count])
    });
    assert_eq!(case(&grade, "jam3", Task::Ids).verdict, Verdict::WrongOrder);
    assert_eq!((score(&grade), mistakes(&grade)), (78.8, vec![Mistake::WrongOrder]));
}

#[test]
fn a_count_that_is_too_costly_to_know_passes_if_it_is_possible() {
    let selection = only(&["test2", "test3", "test4"]);
    let grade = grade_in(&COURSE, &selection, Language::Python, |question| {
        Ending::Returned(match (&*question.puzzle, question.task) {
            (_, Task::Bfs) => correct(question),
            ("test4", _) => counting(question, |_| 900_000_000),
            _ => counting(question, |_| following("3rd-edition", Task::Ids, &question.board).1),
        })
    });
    assert_perfect(&grade);
}
