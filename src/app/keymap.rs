//! The key table with the user's own bindings laid over it.

use std::collections::BTreeMap;

use super::action::{Action, Pane};
use super::key::Key;
use super::keys::{BINDINGS, Binding};
use crate::store::config::Keys;
use crate::syntax::unknown;

/// The keys of each of [`BINDINGS`], in its order.
#[derive(Clone, Debug)]
pub struct Keymap(Vec<Vec<Key>>);

impl Keymap {
    pub fn new(rebound: &BTreeMap<String, Keys>) -> Result<Self, String> {
        let commands = || BINDINGS.iter().map(|binding| binding.command);
        if let Some(stray) = rebound
            .keys()
            .find(|name| commands().all(|command| command != *name))
        {
            return Err(unknown("command", stray, commands()));
        }
        let keys = |binding: &Binding| match rebound.get(binding.command) {
            Some(own) => own
                .names()
                .iter()
                .map(|name| {
                    Key::parse(name).map_err(|cause| format!("`{}`: {cause}", binding.command))
                })
                .collect(),
            None => binding.keys.split_whitespace().map(Key::parse).collect(),
        };
        let mut keymap = Self(BINDINGS.iter().map(keys).collect::<Result<_, String>>()?);
        let is_own = |binding: &Binding| rebound.contains_key(binding.command);
        let taken = keymap.clone();
        for (binding, keys) in BINDINGS.iter().zip(&mut keymap.0) {
            if binding.yields && !is_own(binding) {
                let rivals = taken.iter();
                let rivals = rivals.filter(|(other, _)| is_own(other) && meet(binding, other));
                rivals.for_each(|(_, taken)| keys.retain(|key| !taken.contains(key)));
            }
        }
        keymap.clash().map_or(Ok(keymap), Err)
    }

    fn clash(&self) -> Option<String> {
        for (index, (one, keys)) in self.iter().enumerate() {
            for (other, taken) in self.iter().take(index) {
                let shared = keys.iter().find(|key| taken.contains(key));
                if let Some(key) = shared.filter(|_| meet(one, other)) {
                    let (other, one) = (other.command, one.command);
                    return Some(format!(
                        "the key `{key}` is bound to both `{other}` and `{one}`"
                    ));
                }
            }
        }
        None
    }

    pub fn iter(&self) -> impl Iterator<Item = (&'static Binding, &[Key])> + Clone {
        BINDINGS.iter().zip(self.0.iter().map(Vec::as_slice))
    }

    pub fn action(&self, key: Key, pane: Pane) -> Option<Action> {
        let applies = |binding: &Binding| binding.action.pane().is_none_or(|own| own == pane);
        self.iter()
            .find(|(binding, keys)| keys.contains(&key) && applies(binding))
            .map(|(binding, _)| binding.action)
    }

    pub fn find(&self, action: Action) -> Option<(&'static Binding, &[Key])> {
        self.iter().find(|(binding, _)| binding.action == action)
    }

    /// What to press for an action: its first key, or its command in the palette.
    pub fn name(&self, action: impl Into<Action>) -> String {
        match self.find(action.into()) {
            Some((_, [key, ..])) => key.to_string(),
            Some((binding, [])) => format!(":{}", binding.command),
            None => String::new(),
        }
    }
}

/// Whether some pane has both commands.
fn meet(one: &Binding, other: &Binding) -> bool {
    let panes = [one.action.pane(), other.action.pane()];
    panes[0] == panes[1] || panes.contains(&None)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn rebinding(command: &str, key: &str) -> Result<Keymap, String> {
        Keymap::new(&BTreeMap::from([(
            command.to_owned(),
            Keys::One(key.to_owned()),
        )]))
    }

    #[test]
    fn a_rebound_command_loses_its_old_key() {
        let keymap = rebinding("undo", "ctrl-B").unwrap();
        let action = |name| keymap.action(Key::parse(name).unwrap(), Pane::Deck);
        assert_eq!((action("Ctrl-b"), action("u")), (Some(Action::Undo), None));
    }

    #[test]
    fn a_key_that_released_settings_could_take_gives_way() {
        let keymap = rebinding("undo", "K").unwrap();
        let action = keymap.action(Key::parse("K").unwrap(), Pane::Deck);
        assert_eq!(action, Some(Action::Undo));
        assert_eq!(keymap.name(Action::Explain), "F1");
    }

    #[test]
    fn a_clash_names_both_bindings() {
        assert_eq!(
            rebinding("card-add", "u").unwrap_err(),
            "the key `u` is bound to both `undo` and `card-add`"
        );
        assert!(rebinding("udno", "F2").unwrap_err().contains("`undo`"));
        assert!(rebinding("undo", "Entr").unwrap_err().contains("`Enter`"));
    }
}
