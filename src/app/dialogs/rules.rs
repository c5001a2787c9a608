//! Changing a rule of the game.

use crate::app::command::{Change, Command};
use crate::app::common::knobs::value_of;
use crate::app::model::Model;
use crate::app::widgets::{Field, Form, Item, Picker, Words};
use crate::deck::{RULES, Rule};

pub fn choose(model: &Model) -> Command {
    let rules = RULES.iter().zip(model.deck().rules.values());
    let items = rules.map(|(rule, (_, value))| {
        Item::new(rule.name, rule.about, Command::EditRule(rule.name)).note(value)
    });
    let title = format!("Rules of {}", model.deck().game.name);
    Command::open(Picker::new(title, items))
}

pub fn edit(model: &Model, name: &'static str) -> Command {
    let field = Field::new(name, value_of(&model.deck().rules, name))
        .words(Words::Number)
        .hint(Rule::find(name).map_or("", |rule| rule.about));
    Command::open(Form::live("Rule", vec![field], move |_, form| {
        if !form.fields[0].is_changed() {
            return Ok(Change::default());
        }
        let value = form.required(name)?.to_owned();
        Ok(Change::new(name, move |edit| edit.set_rule(name, &value)))
    }))
}
