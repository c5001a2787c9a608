//! A newer list pasted over its deck: what changes, so that everything else can stay.

use rustc_hash::FxHashMap;

use crate::deck::cells::{TYPE, cell_text};
use crate::deck::{Card, Deck, Edit, Entry, Zone};
use crate::syntax::{fold, plural};

/// Indexes are into the open deck's `cards`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Update {
    /// Cards whose listed count changes, with the new count.
    pub counts: Vec<(usize, u32)>,
    /// New cards. One that has moved from another zone keeps the tags that it had there.
    pub add: Vec<Entry>,
    pub remove: Vec<usize>,
    /// Cards whose fields change, with those fields and the card as the list has it.
    pub fields: Vec<(usize, Vec<&'static str>, Entry)>,
    /// Tags that a spreadsheet's cells add to cards.
    pub tags: Vec<(usize, String)>,
    /// Cards that join or leave the First Five, if the list marks one.
    pub first: Vec<(usize, bool)>,
    /// A count for each of the open deck's dice types, if the list has other dice.
    pub dice: Option<Vec<u32>>,
}

impl Update {
    /// `None` if the pasted deck is another deck: of another game, or with mostly other cards.
    ///
    /// Candidates with a count of 0 stay, and so does any zone that the list leaves out.
    /// Read `pasted` without a pool, or the pool's values will be among the added cards' fields.
    /// `columns` are the fields that it had a column for, if it was a spreadsheet.
    pub fn between(open: &Deck, pasted: &Deck, columns: &[&str]) -> Option<Self> {
        let (ours, theirs) = (&open.game, &pasted.game);
        let is_unmarked =
            theirs.pool.is_none() && theirs.rules.size_min == 0 && !theirs.rules.combat;
        if !(ours.id == theirs.id || ours.pool.is_some() && ours.pool == theirs.pool || is_unmarked)
        {
            return None;
        }
        let index = Index::new(open);
        let listed = |deck: &Deck| deck.main().filter(|(_, card)| card.count > 0).count();
        let shared = pasted
            .main()
            .filter(|(_, card)| card.count > 0 && index.find(card, None).is_some())
            .count();
        (shared * 2 > listed(open).max(listed(pasted)))
            .then(|| Self::changes(&index, pasted, columns))
    }

    fn changes(index: &Index, pasted: &Deck, columns: &[&str]) -> Self {
        let (open, mut update) = (index.deck, Self::default());
        let lists = |zone| pasted.zone(zone).next().is_some();
        let has_counts = columns.is_empty() || columns.contains(&"count");
        let marks_first = pasted.cards.iter().any(Card::is_first);
        let mut found: Vec<Option<(u32, bool)>> = vec![None; open.cards.len()];
        for card in &pasted.cards {
            // A list that marks no leader has it among the other cards.
            let as_leader = || {
                index
                    .find(card, Some(Zone::Leader))
                    .filter(|_| !lists(Zone::Leader))
            };
            match index.find(card, Some(card.zone)).or_else(as_leader) {
                Some(place) => {
                    if found[place].is_none() {
                        update.revise(place, &open.cards[place], card, columns);
                    }
                    let (count, first) = found[place].get_or_insert_default();
                    (*count, *first) = (*count + card.entry.count(), *first || card.is_first());
                }
                None => update.add.push(index.addition(card, pasted)),
            }
        }
        for (place, (card, found)) in open.cards.iter().zip(found).enumerate() {
            match found {
                Some((count, first)) => {
                    if has_counts && count != card.entry.count() {
                        update.counts.push((place, count));
                    }
                    update.first.extend(
                        (marks_first && first != card.is_first()).then_some((place, first)),
                    );
                }
                None if card.count > 0 && has_counts && lists(card.zone) => {
                    update.remove.push(place)
                }
                None => {}
            }
        }
        let has_dice = pasted.dice.iter().any(|&count| count > 0)
            && pasted.rules.dice_types == open.rules.dice_types;
        update.dice = (has_dice && pasted.dice != open.dice).then(|| pasted.dice.clone());
        update
    }

    /// Notes what a spreadsheet's cells, or any list's printings, say otherwise than the deck.
    fn revise(&mut self, place: usize, ours: &Card, theirs: &Card, columns: &[&str]) {
        const SETTLED_ELSEWHERE: [&str; 7] =
            ["name", "count", "id", "zone", "tags", "traits", "first"];
        let text = |card: &Card, field| Some(cell_text(field, &card.entry.value(field)?));
        let differs = |&field: &&'static str| match field {
            "printing" => {
                !theirs.entry.printing.is_empty() && ours.entry.printing != theirs.entry.printing
            }
            _ if !columns.contains(&field) || SETTLED_ELSEWHERE.contains(&field) => false,
            // A mana value says less than the cost that has it.
            "cost" => {
                let total = ours.cost.as_ref().map(|cost| cost.total().to_string());
                ours.cost != theirs.cost
                    && total != theirs.entry.cost
                    && text(ours, field) != text(theirs, field)
            }
            _ => text(ours, field) != text(theirs, field),
        };
        let fields: Vec<&str> = Entry::FIELDS.into_iter().filter(differs).collect();
        if !fields.is_empty() {
            self.fields.push((place, fields, theirs.entry.clone()));
        }
        if columns.contains(&"tags") || columns.contains(&TYPE) {
            let new = theirs
                .entry
                .tags
                .iter()
                .filter(|tag| !ours.has_tag(&fold(tag)));
            self.tags.extend(new.map(|tag| (place, tag.clone())));
        }
    }

    pub fn apply(&self, edit: &mut Edit) {
        for &(card, count) in &self.counts {
            edit.set_count(card, count);
        }
        for (card, fields, entry) in &self.fields {
            for field in fields {
                edit.set_field(*card, field, entry.value(field));
            }
        }
        for (card, tag) in &self.tags {
            edit.set_tag(*card, tag, true);
        }
        for &(card, first) in &self.first {
            edit.set_field(card, "first", first.then(|| true.into()));
        }
        for &card in &self.remove {
            edit.remove_card(card);
        }
        for entry in &self.add {
            edit.add_card(entry.to_table());
        }
        if let Some(dice) = &self.dice {
            edit.set_dice(dice);
        }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// "2 counts changed, 1 card added, 1 card removed".
    pub fn headline(&self) -> String {
        let counted = [
            (self.counts.len(), "count", "changed"),
            (self.fields.len(), "card", "changed"),
            (self.tags.len(), "tag", "added"),
            (self.add.len(), "card", "added"),
            (self.remove.len(), "card", "removed"),
        ];
        let mut parts: Vec<String> = counted
            .into_iter()
            .filter(|(count, ..)| *count > 0)
            .map(|(count, noun, verb)| format!("{} {verb}", plural(count, noun)))
            .collect();
        parts.extend((!self.first.is_empty()).then(|| "a new First Five".into()));
        parts.extend(self.dice.as_ref().map(|_| "new dice".into()));
        if parts.is_empty() {
            "nothing changed".into()
        } else {
            parts.join(", ")
        }
    }
}

/// The open deck's cards by id and by the name of their front face.
struct Index<'a> {
    deck: &'a Deck,
    places: FxHashMap<String, Vec<usize>>,
}

impl<'a> Index<'a> {
    fn new(deck: &'a Deck) -> Self {
        let mut places = FxHashMap::<_, Vec<usize>>::default();
        for (place, card) in deck.cards.iter().enumerate() {
            Self::keys(card).for_each(|key| places.entry(key).or_default().push(place));
        }
        Self { deck, places }
    }

    fn keys(card: &Card) -> impl Iterator<Item = String> {
        let front = card.name().split(" //").next().unwrap_or_default();
        let name = fold(front).replace([',', '-', '!', '.'], "");
        card.entry
            .id
            .as_deref()
            .map(|id| format!("#{}", fold(id)))
            .into_iter()
            .chain([name, card.key.clone()])
    }

    /// The same card, in that zone or in any. Namesakes with different ids are different cards.
    fn find(&self, card: &Card, zone: Option<Zone>) -> Option<usize> {
        let fits = |&place: &usize| {
            let ours = &self.deck.cards[place];
            let ids = ours.entry.id.as_deref().zip(card.entry.id.as_deref());
            zone.is_none_or(|zone| zone == ours.zone)
                && ids.is_none_or(|(one, other)| fold(one) == fold(other))
        };
        Self::keys(card)
            .filter_map(|key| self.places.get(&key))
            .flatten()
            .copied()
            .find(fits)
    }

    fn addition(&self, card: &Card, pasted: &Deck) -> Entry {
        let mut entry = card.entry.clone();
        if pasted.rules.pays != self.deck.rules.pays {
            (entry.cost, entry.repeat) = (None, None);
        }
        if let Some(place) = self.find(card, None) {
            let known = &self.deck.cards[place].entry;
            entry.fill_from(&Entry {
                first: None,
                min: None,
                max: None,
                ..known.clone()
            });
        }
        entry
    }
}
