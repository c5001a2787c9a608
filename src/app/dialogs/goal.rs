//! What the fixes of the Balance and Meta views may do.

use crate::app::command::Command;
use crate::app::model::Model;
use crate::app::widgets::{Field, Form, Words, split_list};
use crate::lab::design::Goal;
use crate::syntax::{Problem, fold, unknown};

/// Each choice: its field, its words for off and on, and its hint.
const CHOICES: [(&str, [&str; 2], &str); 4] = [
    (
        "target",
        ["band", "50"],
        "40 to 60%, or 50% within 2.5 points",
    ),
    ("nerfs only", ["no", "yes"], "Make no card stronger"),
    (
        "seats",
        ["no", "yes"],
        "Bring whoever goes first into the band too, by changing rules",
    ),
    (
        "explore",
        ["no", "yes"],
        "Build the best reply to each fix, so that none just crowns another deck",
    ),
];

pub fn open(model: &Model) -> Command {
    let goal = &model.goal;
    let mut fields = Vec::new();
    for ((name, words, hint), is_on) in
        CHOICES
            .into_iter()
            .zip([goal.even, goal.nerfs_only, goal.seats, goal.check_replies])
    {
        let choices = Words::OneOf(words.map(str::to_owned).to_vec());
        fields.push(
            Field::new(name, words[usize::from(is_on)])
                .words(choices)
                .hint(hint),
        );
    }
    let hint = "Cards that must stay as they are, with a semicolon between two";
    fields.push(Field::new("locked", goal.locked.join("; ")).hint(hint));
    Command::open(Form::new("What a fix may do", fields, |_, form| {
        let is_on = |(name, words, _): (&str, [&str; 2], &str)| {
            let typed = form.value(name).trim_end_matches('%');
            let place = words.iter().position(|word| *word == fold(typed));
            place
                .map(|place| place == 1)
                .ok_or_else(|| Problem::new(unknown("choice", typed, words)).at(name))
        };
        let [even, nerfs_only, seats, check_replies] = CHOICES.map(is_on);
        Ok(Command::Goal(Goal {
            locked: split_list(form.value("locked"), ';')
                .into_iter()
                .map(str::to_owned)
                .collect(),
            even: even?,
            nerfs_only: nerfs_only?,
            seats: seats?,
            check_replies: check_replies?,
        }))
    }))
}
