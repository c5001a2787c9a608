//! The card pools that have been added.

use std::path::Path;
use std::time::SystemTime;

use serde_json::json;

use super::{Report, Table, cells};
use crate::formats::pool::Catalog;
use crate::syntax::plural;

const SECONDS_A_DAY: u64 = 24 * 60 * 60;

/// A stored pool: its cards, its file, and when it was added.
pub type Listed<'a> = (&'a Catalog, &'a Path, SystemTime);

/// A row for each game, with its pool or without.
pub fn list(games: &[(&str, Option<Listed>)]) -> Report {
    let mut report = Report::default();
    let mut table = Table::new(["game", "cards", "source", "added"]);
    for (game, pool) in games {
        table.row(match pool {
            Some((catalog, _, added)) => cells![*game, catalog.cards, &catalog.source, age(*added)],
            None => cells![*game, 0, "none"],
        });
    }
    report.table(table);
    if games.iter().any(|(_, pool)| pool.is_none()) {
        report.line("Get one with `decklab pool fetch GAME` or `decklab pool add FILE`.");
    }
    report.set(
        "pools",
        games
            .iter()
            .filter_map(|(_, pool)| pool.map(to_json))
            .collect::<Vec<_>>(),
    );
    report
}

pub fn added(pool: Listed) -> Report {
    let (mut report, (catalog, path, _)) = (Report::default(), pool);
    report.line(format!(
        "Added {} for {} from {}.",
        plural(catalog.cards, "card"),
        catalog.game,
        catalog.source
    ));
    report.line(format!("They are kept in {}.", path.display()));
    report.sheets = list(&[(&catalog.game, Some(pool))])
        .tables()
        .into_iter()
        .cloned()
        .collect();
    report.set("pools", vec![to_json(pool)]);
    report
}

fn to_json((catalog, path, added): Listed) -> serde_json::Value {
    let added = added
        .duration_since(SystemTime::UNIX_EPOCH)
        .unwrap_or_default()
        .as_secs();
    json!({
        "game": catalog.game, "source": catalog.source, "cards": catalog.cards,
        "path": path.display().to_string(), "added": added,
    })
}

fn age(added: SystemTime) -> String {
    match added.elapsed().unwrap_or_default().as_secs() / SECONDS_A_DAY {
        0 => "today".into(),
        days => format!("{} ago", plural(days, "day")),
    }
}
