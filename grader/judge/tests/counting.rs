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
fn one_stray_count_costs_that_case_alone() {
    for stray in [-3, -1, 1, 2, 5, 1000] {
        for puzzle in ["test2", "jam3", "test3"] {
            let grade = graded(|it| {
                counting(it, |n| n + stray * i64::from(it.puzzle == puzzle && it.task == Task::Bfs))
            });
            let case = case(&grade, puzzle, Task::Bfs);
            assert_eq!((case.verdict, mistakes(&grade)), (Verdict::WrongCount, vec![]));
            assert_eq!(score(&grade), round(80.0 - 0.2 * case.max_points));
        }
    }
}

#[test]
fn impossible_counts_lose_their_share_and_are_not_held() {
    let changes: [fn(i64) -> i64; 4] = [|_| -1, |_| 7777, |n| n + 1_000_000_000, |_| i64::MAX];
    for change in changes {
        let grade = graded(|question| counting(question, change));
        assert_eq!((score(&grade), mistakes(&grade)), (64.0, vec![]));
    }
}

fn tripled(course: &Course, selection: &Selection) -> Grade {
    grade_in(course, selection, Language::Python, |it| Ending::Returned(counting(it, |n| 3 * n)))
}

#[test]
fn a_ruling_settles_a_group_under_its_name_and_under_that_of_the_first_release() {
    let grade = tripled(&COURSE, &Selection::default());
    let Standing::Held { reason, provisional: Some(80.0) } = grade.standing else {
        panic!("{grade:?}")
    };
    let names = ["counts-c82a589d", "counts-91d3dbbf"];
    assert_eq!(reason.group(), Some(names[0]), "instructors have this name in their settings");
    for group in names {
        let ruled = |ruling: &str| {
            let course = Course::with_settings(|text| format!("{text}{group} = \"{ruling}\"\n"));
            tripled(&course.unwrap(), &Selection::default())
        };
        assert_perfect(&ruled("accept"));
        assert!((64.0..70.0).contains(&score(&ruled("reject"))));
    }
}

#[test]
fn a_few_odd_counts_are_held_and_no_mistake_is_guessed() {
    let changes: [fn(i64) -> i64; 5] = [|n| n + 1, |n| n + 2, |n| n + 7, |n| 2 * n, |n| 2 * n + 1];
    for selection in [only(&["test0", "test1", "test2", "test3"]), Selection::default()] {
        for (index, change) in changes.into_iter().enumerate() {
            let program = |question: &Question| Ending::Returned(counting(question, change));
            let grade = grade_in(&COURSE, &selection, Language::Python, program);
            assert!(matches!(grade.standing, Standing::Held { .. }), "{index}: {grade:?}");
            assert_eq!(grade.findings, [], "{index}");
        }
    }
}

#[test]
fn a_case_without_points_holds_nobody() {
    let grade = tripled(&COURSE, &only(&["test4"]));
    assert_eq!((score(&grade), grade.cases[0].verdict), (0.0, Verdict::WrongCount));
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
    assert_eq!((score(&grade), mistakes(&grade)), (77.6, vec![]));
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
