//! The book's preprocessor: it replaces each `{{#directive}}` with something that the code made,
//! so that no listing, number, figure or output in the book can go stale.
//!
//! | Directive | Becomes |
//! |---|---|
//! | `listing FILE[:ANCHOR]` | A dedented code block. `FILE` is from the repository's root. `head` may follow. |
//! | `include FILE[:ANCHOR]` | The text itself. `FILE` is from the page. |
//! | `run`, `output` | What a command prints: see [`commands`]. |
//! | `n`, `ratio`, `assert`, `path`, `rounds` | What a search finds: see [`numbers`]. |
//! | `board`, `play` and the other pictures | See [`figures`] and [`diagrams`]. |
//!
//! Anything that cannot be made fails the build. `\{{#` stands for `{{#` itself. To try one page, run
//! `cargo run -q --example book book/src/bfs.md`.

mod commands;
mod diagrams;
mod directive;
mod figures;
mod listing;
mod numbers;
mod searches;

use std::collections::HashMap;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use mdbook_preprocessor::book::{Book, Chapter};
use rayon::prelude::*;

fn main() -> Result<()> {
    let mut out = BufWriter::new(std::io::stdout().lock());
    match std::env::args().nth(1).as_deref() {
        // mdBook first asks `supports RENDERER`, and an exit status of 0 says yes.
        Some("supports") => {}
        Some(page) => {
            let page = Path::new(page);
            writeln!(out, "{}", expand(&listing::excerpt(page, None)?, page, 0)?)?;
        }
        None => {
            let (context, mut book) = mdbook_preprocessor::parse_input(std::io::stdin().lock())?;
            expand_book(&mut book, &context.root.join(&context.config.book.src))?;
            serde_json::to_writer(&mut out, &book)?;
        }
    }
    Ok(out.flush()?)
}

/// A path inside the repository.
fn root(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// Expands every page, and reports the faults of all of them together.
fn expand_book(book: &mut Book, source: &Path) -> Result<()> {
    let expand_page = |page: &Chapter| {
        let path = page.path.clone()?;
        let text = expand(&page.content, &source.join(&path), 0);
        Some((path, text))
    };
    let pages: Vec<_> = book.chapters().collect();
    let mut expanded: HashMap<_, _> = pages.into_par_iter().filter_map(expand_page).collect();
    let mut faults = Vec::new();
    book.for_each_chapter_mut(|page| {
        match page.path.as_ref().and_then(|path| expanded.remove_entry(path)) {
            Some((_, Ok(text))) => page.content = text,
            Some((path, Err(fault))) => faults.push(format!("{}: {fault:#}", path.display())),
            None => {}
        }
    });
    if !faults.is_empty() {
        bail!("the book cannot be built\n{}", faults.join("\n"));
    }
    Ok(())
}

/// Includes nested this deep must be including each other.
const MAX_NESTING: usize = 8;

/// Replaces the directives in `text`, which was read from `page`.
fn expand(text: &str, page: &Path, nesting: usize) -> Result<String> {
    directive::replace_all(text, |name, args| match name {
        "include" if nesting == MAX_NESTING => bail!("this include includes itself"),
        "include" => {
            let (file, anchor) = listing::split(args);
            let file = page.parent().context("a page is in a folder")?.join(file);
            expand(&listing::excerpt(&file, anchor)?, &file, nesting + 1)
        }
        "listing" => listing::listing(args),
        "run" => commands::transcript(args),
        "output" => commands::output(args),
        "n" => numbers::cells(args),
        "ratio" => numbers::ratio(args),
        "assert" => numbers::assert(args),
        "path" => numbers::path(args),
        "rounds" => numbers::rounds(args),
        "board" => figures::boards(args),
        "moves" => figures::moves(args),
        "operators" => figures::operators(args),
        "blockers" => figures::blockers(args),
        "play" => figures::play(args),
        "stepper" => figures::stepper(args),
        "graph" => figures::graph(args),
        "paths" => figures::paths(args),
        "sketches" => Ok(diagrams::sketches(args)),
        "bits" => diagrams::bits(args),
        "layers" => diagrams::layers(args),
        "placements" => diagrams::placements(args),
        "shortcut" => diagrams::shortcut(args),
        _ => bail!("there is no directive called {name}"),
    })
}
