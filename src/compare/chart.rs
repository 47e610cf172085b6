//! A comparison as an SVG chart: the puzzles along the bottom, and a line for each search.

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::{Row, grouped};

/// What a chart shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "cli", derive(clap::ValueEnum))]
pub enum Measure {
    /// Nodes put to the goal test.
    #[default]
    Checked,
    /// Nodes put on the frontier.
    Created,
    /// Nodes asked for their successors.
    Expanded,
    /// The most nodes on the frontier at once.
    Frontier,
    /// The path's steps.
    Steps,
    /// The path's slides.
    Slides,
    /// Microseconds.
    Time,
}

impl Measure {
    fn title(self) -> &'static str {
        match self {
            Self::Checked => "Nodes checked",
            Self::Created => "Nodes created",
            Self::Expanded => "Nodes expanded",
            Self::Frontier => "Peak frontier",
            Self::Steps => "Steps in the path",
            Self::Slides => "Slides in the path",
            Self::Time => "Microseconds",
        }
    }

    /// The height of a row's point, in powers of ten. Zero has no place on that scale.
    fn height(self, row: &Row) -> Option<f64> {
        let value = match self {
            Self::Checked => row.counts.checked,
            Self::Created => row.counts.created,
            Self::Expanded => row.counts.expanded,
            Self::Frontier => row.counts.peak_frontier,
            Self::Steps => row.length?.0 as u64,
            Self::Slides => row.length?.1 as u64,
            Self::Time => row.time?.as_micros() as u64,
        };
        (value > 0).then(|| (value as f64).log10())
    }
}

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
const COLOURS: [RGBColor; 7] = [
    RGBColor(0, 114, 178),
    RGBColor(213, 94, 0),
    RGBColor(0, 158, 115),
    RGBColor(204, 121, 167),
    RGBColor(230, 159, 0),
    RGBColor(86, 180, 233),
    RGBColor(0, 0, 0),
];
const INK: RGBColor = RGBColor(51, 51, 51);
const SIZE: (u32, u32) = (760, 440);
const FONT: (&str, u32) = ("sans-serif", 16);

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Plot<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn = Result<(), DrawingAreaErrorKind<std::io::Error>>;

/// A chart of `measure` on a logarithmic scale. `puzzles` holds the rows of each puzzle, with
/// the searches in the same order in each. A search that was cut off is marked with a cross.
pub fn chart(puzzles: &[Vec<Row>], measure: Measure) -> String {
    let mut svg = String::new();
    draw(&SVGBackend::with_string(&mut svg, SIZE).into_drawing_area(), puzzles, measure)
        .expect("drawing in memory cannot fail");
    svg
}

fn draw(area: &Area, puzzles: &[Vec<Row>], measure: Measure) -> Drawn {
    area.fill(&WHITE)?;
    let (left, key) = area.split_horizontally(SIZE.0 - 170);
    let heights = puzzles.iter().flatten().filter_map(|row| measure.height(row));
    let top = heights.fold(1.0, f64::max).ceil();
    let mut plot = ChartBuilder::on(&left)
        .caption(format!("{} (logarithmic scale)", measure.title()), ("sans-serif", 20))
        .margin(12)
        .x_label_area_size(32)
        .y_label_area_size(84)
        .build_cartesian_2d(-0.5..puzzles.len().max(1) as f64 - 0.5, -0.1..top + 0.1)?;
    draw_axes(area, &plot, puzzles, top as u32)?;
    let searches = puzzles.first().map_or(&[][..], Vec::as_slice);
    for (index, search) in searches.iter().enumerate() {
        let rows = puzzles.iter().enumerate().filter_map(|(x, rows)| Some((x, rows.get(index)?)));
        let points = rows.filter_map(|(x, row)| Some(((x as f64, measure.height(row)?), row)));
        let line = COLOURS[index % COLOURS.len()].stroke_width(2);
        plot.draw_series(LineSeries::new(points.clone().map(|(point, _)| point), line))?;
        for (point, row) in points {
            mark(area, plot.backend_coord(&point), index, row.is_cutoff())?;
        }
        draw_key(&key, index, &search.search, |at| mark(&key, at, index, false))?;
    }
    if puzzles.iter().flatten().any(|row| row.is_cutoff() && measure.height(row).is_some()) {
        let cross = |at| key.draw(&Cross::new(at, 5, INK.stroke_width(2)));
        draw_key(&key, searches.len(), "cut off", cross)?;
    }
    area.present()
}

/// A rule at each power of ten, and as many of the puzzles' names as fit.
fn draw_axes(area: &Area, plot: &Plot, puzzles: &[Vec<Row>], top: u32) -> Drawn {
    let style = |across, down| FONT.into_font().color(&INK).pos(Pos::new(across, down));
    let (edges, _) = plot.plotting_area().get_pixel_range();
    for power in 0..=top {
        let (_, y) = plot.backend_coord(&(0.0, f64::from(power)));
        area.draw(&PathElement::new([(edges.start, y), (edges.end, y)], INK.mix(0.2)))?;
        let label = grouped(10_u128.pow(power));
        area.draw_text(&label, &style(HPos::Right, VPos::Center), (edges.start - 8, y))?;
    }
    let names: Vec<_> =
        puzzles.iter().filter_map(|rows| Some(short(&rows.first()?.puzzle))).collect();
    let widest = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let every = (names.len() * (8 * widest + 10)).div_ceil(edges.len()).max(1);
    for (index, name) in names.iter().enumerate().step_by(every) {
        let (x, y) = plot.backend_coord(&(index as f64, -0.1));
        area.draw(&PathElement::new([(x, y), (x, y + 5)], INK))?;
        area.draw_text(name, &style(HPos::Center, VPos::Top), (x, y + 10))?;
    }
    Ok(())
}

/// The end of a long name, since that is where names in a series differ.
fn short(name: &str) -> String {
    match name.char_indices().nth_back(14) {
        Some((start, _)) if start > 0 => format!("…{}", &name[start..]),
        _ => name.to_owned(),
    }
}

/// A point, whose shape tells the searches apart where colour does not.
fn mark(area: &Area, (x, y): (i32, i32), search: usize, cutoff: bool) -> Drawn {
    let colour = COLOURS[search % COLOURS.len()];
    let style = if search % 6 < 3 { colour.filled() } else { colour.stroke_width(2) };
    match search % 3 {
        _ if cutoff => area.draw(&Cross::new((x, y), 5, colour.stroke_width(2))),
        0 => area.draw(&Circle::new((x, y), 4, style)),
        1 => area.draw(&Rectangle::new([(x - 3, y - 3), (x + 3, y + 3)], style)),
        _ => area.draw(&TriangleMarker::new((x, y), 5, style)),
    }
}

fn draw_key(key: &Area, place: usize, label: &str, mark: impl Fn((i32, i32)) -> Drawn) -> Drawn {
    let y = 56 + 24 * place as i32;
    mark((10, y))?;
    let style = FONT.into_font().color(&INK).pos(Pos::new(HPos::Left, VPos::Center));
    key.draw_text(label, &style, (24, y))
}
