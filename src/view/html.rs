//! Fills in the templates, which escape whatever they are given.

use std::sync::LazyLock;

use minijinja::value::Serde;
use minijinja::{Environment, Value};
use serde::Serialize;

static TEMPLATES: LazyLock<Environment> = LazyLock::new(|| {
    let mut templates = Environment::new();
    for (name, source) in [
        ("board.html", include_str!("templates/board.html")),
        ("controls.html", include_str!("templates/controls.html")),
        ("explore.html", include_str!("templates/explore.html")),
        ("graph.html", include_str!("templates/graph.html")),
        ("paths.html", include_str!("templates/paths.html")),
        ("play.html", include_str!("templates/play.html")),
        ("search.html", include_str!("templates/search.html")),
        ("still.html", include_str!("templates/still.html")),
    ] {
        templates.add_template(name, source).expect("the built-in templates parse");
    }
    templates
});

/// The template's output with no blank line, which would end it in Markdown, and no indentation.
pub fn render(template: &str, context: Value) -> String {
    let html = TEMPLATES.get_template(template).and_then(|template| template.render(context));
    let html = html.expect("the built-in templates render");
    html.lines().map(str::trim).filter(|line| !line.is_empty()).collect::<Vec<_>>().join("\n")
}

/// Data for a template.
pub fn value(data: impl Serialize) -> Value {
    Serde(data).into()
}

/// Our own HTML, to go into a template as it is.
pub fn markup(html: impl Into<String>) -> Value {
    Value::from_safe_string(html.into())
}

/// Data for the script. Without a `<`, nothing in it can close the element.
pub fn data(data: impl Serialize) -> Value {
    let json = serde_json::to_string(&data).expect("figures' data has only text for keys");
    markup(format!(r#"<script type="application/json">{}</script>"#, json.replace('<', "\\u003c")))
}
