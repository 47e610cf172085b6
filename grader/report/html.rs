//! The pages' templates. They escape whatever they are given.

use std::sync::LazyLock;

use anyhow::Result;
use minijinja::value::Serde;
use minijinja::{Environment, Value};
use rush_hour::view;
use serde::Serialize;

use super::safe::plain_lines;
use crate::model::{Case, Verdict};

static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut templates = Environment::new();
    for (name, source) in [
        ("page.html", include_str!("templates/page.html")),
        ("class.html", include_str!("templates/class.html")),
        ("feedback.html", include_str!("templates/feedback.html")),
    ] {
        templates.add_template(name, source).expect("the built-in templates parse");
    }
    for (name, source) in [
        ("page_style", view::PAGE_STYLE),
        ("report_style", include_str!("templates/report.css")),
        ("figure_style", view::STYLE),
        ("figure_script", view::PATHS_SCRIPT),
        ("table_script", include_str!("templates/table.js")),
    ] {
        templates.add_global(name, Value::from_safe_string(source.to_owned()));
    }
    templates.add_filter("plain", |text: &str| plain_lines(text).collect::<Vec<_>>().join("\n"));
    templates
});

/// A whole page.
pub fn render(template: &str, page: impl Serialize) -> Result<Vec<u8>> {
    Ok(TEMPLATES.get_template(template)?.render(Serde(page))?.into())
}

/// The style sheet's name for how a case went.
pub fn tone(case: &Case) -> &'static str {
    match case.verdict {
        Verdict::Skipped => "skip",
        Verdict::Pass if case.points >= case.max_points => "good",
        _ if case.points > 0.0 => "part",
        _ => "bad",
    }
}
