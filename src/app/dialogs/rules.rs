//! Changing a rule of the game.

use super::{Field, Form, Item, Picker, Words, open_form, pick};
use crate::app::App;
use crate::deck::{RULES, Rule, Rules};

pub fn value_of(rules: &Rules, name: &str) -> String {
    rules
        .values()
        .into_iter()
        .find(|(known, _)| *known == name)
        .map(|(_, value)| value)
        .unwrap_or_default()
}

pub fn choose(app: &mut App) {
    let rules = RULES.iter().zip(app.deck().rules.values());
    let items = rules.map(|(rule, (_, value))| {
        Item::new(rule.name, rule.about, |app| type_value(app, rule.name)).note(value)
    });
    let picker = Picker::new(
        format!("Rules of {}", app.deck().game.name),
        items.collect(),
    );
    pick(app, picker);
}

pub fn type_value(app: &mut App, name: &'static str) {
    let about = Rule::find(name).map_or("", |rule| rule.about);
    let field = Field::new(name, value_of(&app.deck().rules, name))
        .words(Words::Number)
        .hint(about);
    open_form(
        app,
        Form::live("Rule", vec![field], move |app, form| {
            if form.fields[0].is_changed() {
                let value = form.required(name)?;
                app.workspace
                    .try_edit(name, |edit| edit.set_rule(name, value))?;
            }
            Ok(())
        }),
    );
}

/// Sets several rules as one undo step.
pub fn set(app: &mut App, label: &str, rules: &[(&str, String)]) {
    app.edit(label, |edit| {
        rules
            .iter()
            .for_each(|(name, value)| edit.set_rule(name, value))
    });
}

/// Moves a numeric rule by `step` to the next multiple of it.
pub fn step(app: &mut App, name: &str, step: f64) {
    let now: f64 = value_of(&app.deck().rules, name).parse().unwrap_or(0.0);
    let next = ((now / step + 1e-9).floor() + 1.0) * step;
    let value = ((next * 1e6).round() / 1e6 + 0.0).to_string();
    if app.deck().rules.clone().set(name, &value).is_ok() {
        set(app, name, &[(name, value)]);
    }
}
