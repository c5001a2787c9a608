//! Figures as JSON. Each has a margin beside it, and an interval if it is sampled. Keys are a promise for good.

use serde_json::{Map, Value, json};

use crate::stats::Figure;

/// One object with the keys of all of these.
pub fn merged(objects: impl IntoIterator<Item = Value>) -> Value {
    let mut all = Map::with_capacity(14);
    for object in objects {
        if let Value::Object(keys) = object {
            all.extend(keys);
        }
    }
    all.into()
}

fn interval(figure: Figure) -> Value {
    figure.sampled.then(|| figure.interval().to_vec()).into()
}

/// A figure under `key`, its margin under `margin`, and its interval under the like of that.
pub fn figure(key: &str, margin: &str, figure: impl Into<Option<Figure>>) -> Value {
    let figure = figure.into();
    json!({
        key: figure.map(|figure| figure.value),
        margin: figure.map(Figure::margin),
        margin.replace("margin", "interval"): figure.map(interval),
    })
}

/// A figure under `key`, with `KEY_margin` and `KEY_interval`.
pub fn named(key: &str, value: impl Into<Option<Figure>>) -> Value {
    figure(key, &format!("{key}_margin"), value)
}

/// A list of figures under `key`, with lists under `KEY_margin` and `KEY_interval`.
pub fn series(key: &str, figures: &[impl Into<Option<Figure>> + Copy]) -> Value {
    let each = |part: fn(Figure) -> Value| -> Value {
        figures.iter().map(|&one| one.into().map(part)).collect()
    };
    Value::from_iter([
        (key.to_owned(), each(|figure| figure.value.into())),
        (
            format!("{key}_margin"),
            each(|figure| figure.margin().into()),
        ),
        (format!("{key}_interval"), each(interval)),
    ])
}

/// A win rate overall, going first and going second.
pub fn win_rates([overall, first, second]: [Figure; 3]) -> Value {
    merged([
        figure("win_rate", "margin", overall),
        figure("win_rate_first", "margin_first", first),
        figure("win_rate_second", "margin_second", second),
    ])
}

/// An object's main figure, under `key`, with `margin`, `interval` and `method`.
pub fn main_figure(key: &str, value: Figure) -> Value {
    let mut object = figure(key, "margin", value);
    object["method"] = value.method().into();
    object
}

/// A chance as an object of its own, or `null`.
pub fn chance(figure: impl Into<Option<Figure>>) -> Value {
    let object = |figure| main_figure("probability", figure);
    figure.into().map(object).into()
}

/// Figures by their keys, with objects of `margins` and `intervals`, and the least sure `method`.
pub fn figures(figures: &[(&str, Option<Figure>)]) -> Value {
    let each = |part: fn(Figure) -> Value| -> Value {
        let parts = figures.iter().map(|&(key, figure)| (key, figure.map(part)));
        parts.collect()
    };
    let mut all = figures.iter().filter_map(|(_, figure)| *figure);
    let sureness = json!({
        "method": all.find(|figure| figure.sampled).unwrap_or_default().method(),
        "margins": each(|figure| figure.margin().into()),
        "intervals": each(interval),
    });
    merged([each(|figure| figure.value.into()), sureness])
}
