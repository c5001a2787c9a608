//! The rules of a game, and the table that names them.

use super::fields::{Fields, parse_flag};
use super::{MAX_CARDS, MAX_DICE};
use crate::syntax::cost::{DiceType, MAX_DICE_TYPES};
use crate::syntax::question::MAX_TURNS;
use crate::syntax::words;
use crate::syntax::{Problem, fold, unknown};

words! { #[derive(Default)] Seat, "seat" { #[default] First = "first", Second = "second" } }
words! { MulliganKind, "mulligan" { None = "none", London = "london", Replace = "replace", Redraw = "redraw" } }
words! { Pays, "way to pay" { Nothing = "nothing", Mana = "mana", Lands = "lands", Dice = "dice" } }

/// Each field is the rule of that name in [`RULES`]. A limit of `None` is no limit.
#[derive(Clone, Debug, PartialEq)]
pub struct Rules {
    pub hand: u32,
    pub hand_second: Option<u32>,
    pub chosen_hand: bool,
    pub draw: u32,
    pub first_draws: bool,
    pub second_draws: bool,
    pub refill: Option<u32>,
    pub mulligan: MulliganKind,
    pub free_mulligans: u32,
    pub mulligan_max: Option<u32>,
    pub must_hold: Vec<String>,
    pub once_a_turn: Vec<String>,
    pub first_turn_bans: Vec<String>,
    pub first_turn_allows: Vec<String>,
    pub discard_hand: bool,
    pub reshuffle: bool,
    pub prizes: u32,
    pub prizes_by: Vec<String>,
    pub size_min: u32,
    pub size_max: Option<u32>,
    pub size_also: Option<u32>,
    pub size_counts_leader: bool,
    pub side_max: Option<u32>,
    pub extra_max: Option<u32>,
    pub copies: Option<u32>,
    pub copies_by_id: bool,
    pub unlimited: Vec<String>,
    pub scale_copies: bool,
    pub pays: Pays,
    pub mana_start: u32,
    pub mana_start_second: Option<u32>,
    pub mana_step: u32,
    pub mana_cap: Option<u32>,
    pub coin: bool,
    pub resource_from_hand: bool,
    pub never_resource: Vec<String>,
    pub dice_pool: u32,
    pub dice_types: Vec<DiceType>,
    pub power_faces: u32,
    pub class_faces: u32,
    pub basic_faces: u32,
    pub dice_ratio: f64,
    pub meditate: bool,
    pub spellboard: Option<u32>,
    pub combat: bool,
    pub attack_first: bool,
    pub health: u32,
    pub hand_max: Option<u32>,
    pub board_max: Option<u32>,
    pub fatigue: bool,
    pub turn_limit: u32,
    pub ratio: f64,
    pub card_value: f64,
    pub mana_value: f64,
}

impl Default for Rules {
    /// What a rules file starts from: the `generic` game.
    fn default() -> Self {
        let mut rules = Self {
            hand: 7,
            hand_second: None,
            chosen_hand: false,
            draw: 1,
            first_draws: false,
            second_draws: true,
            refill: None,
            mulligan: MulliganKind::Redraw,
            free_mulligans: 0,
            mulligan_max: None,
            must_hold: Vec::new(),
            once_a_turn: Vec::new(),
            first_turn_bans: Vec::new(),
            first_turn_allows: Vec::new(),
            discard_hand: false,
            reshuffle: false,
            prizes: 0,
            prizes_by: Vec::new(),
            size_min: 0,
            size_max: None,
            size_also: None,
            size_counts_leader: false,
            side_max: None,
            extra_max: None,
            copies: None,
            copies_by_id: false,
            unlimited: Vec::new(),
            scale_copies: false,
            pays: Pays::Nothing,
            mana_start: 1,
            mana_start_second: None,
            mana_step: 1,
            mana_cap: None,
            coin: false,
            resource_from_hand: false,
            never_resource: Vec::new(),
            dice_pool: 10,
            dice_types: Vec::new(),
            power_faces: 1,
            class_faces: 3,
            basic_faces: 2,
            dice_ratio: 3.5,
            meditate: true,
            spellboard: None,
            combat: false,
            attack_first: false,
            health: 30,
            hand_max: None,
            board_max: None,
            fatigue: false,
            turn_limit: MAX_TURNS,
            ratio: 2.5,
            card_value: 0.0,
            mana_value: 0.0,
        };
        rules.price_from_ratio();
        rules
    }
}

/// Where a rule's value lives, and the values that make sense for it.
enum Slot<'a> {
    Whole(&'a mut u32, u32, u32),
    /// A whole number or `none`.
    Optional(&'a mut Option<u32>, u32, u32),
    Real(&'a mut f64, f64),
    Flag(&'a mut bool),
    Words(&'a mut Vec<String>),
    Mulligan(&'a mut MulliganKind),
    Pays(&'a mut Pays),
    DiceTypes(&'a mut Vec<DiceType>),
}

pub struct Rule {
    pub name: &'static str,
    pub about: &'static str,
    slot: fn(&mut Rules) -> Slot<'_>,
}

macro_rules! rules {
    ($($name:ident: $kind:ident $(($($bound:expr),+))? $about:literal;)+) => {
        &[$(Rule { name: stringify!($name), about: $about, slot: |rules| Slot::$kind(&mut rules.$name $($(, $bound)+)?) }),+]
    };
}

const LARGE: u32 = 1_000_000;

pub const RULES: &[Rule] = rules! {
    hand: Whole(0, MAX_CARDS) "Cards in the opening hand";
    hand_second: Optional(0, MAX_CARDS) "The opening hand going second, if it differs";
    chosen_hand: Flag "The opening hand is the cards marked `first`";
    draw: Whole(0, MAX_CARDS) "Cards drawn a turn";
    first_draws: Flag "The first player draws on turn 1";
    second_draws: Flag "The second player draws on turn 1";
    refill: Optional(0, MAX_CARDS) "From turn 2, draw up to this many in place of `draw`";
    mulligan: Mulligan "The kind of mulligan: none, london, replace or redraw";
    free_mulligans: Whole(0, 100) "London mulligans that cost no card";
    mulligan_max: Optional(0, 100) "The most mulligans that a player may choose to take";
    must_hold: Words "A hand without a card of one of these tags is redrawn";
    once_a_turn: Words "One card of each of these tags may be played in a turn";
    first_turn_bans: Words "The first player cannot play cards of these tags on turn 1";
    first_turn_allows: Words "Cards of these tags are spared from `first_turn_bans`";
    discard_hand: Flag "A solitaire turn ends by discarding the hand and the cards played";
    reshuffle: Flag "The discard pile becomes the draw pile when that runs out";
    prizes: Whole(0, MAX_CARDS) "Cards set aside after the opening hand";
    prizes_by: Words "Where `prizes` is 0, the leader's number of this name takes its place";
    size_min: Whole(0, MAX_CARDS) "The smallest legal deck";
    size_max: Optional(1, MAX_CARDS) "The largest legal deck";
    size_also: Optional(1, MAX_CARDS) "One more legal size, outside those bounds";
    size_counts_leader: Flag "Leaders count towards the deck's size";
    side_max: Optional(0, MAX_CARDS) "The largest legal sideboard";
    extra_max: Optional(0, MAX_CARDS) "The largest legal extra deck";
    copies: Optional(1, MAX_CARDS) "The most copies of one name";
    copies_by_id: Flag "The copy limit is for each `id`, and not for each name";
    unlimited: Words "Names without a copy limit; `*` stands for any text";
    scale_copies: Flag "Each count is multiplied by `draw`";
    pays: Pays "What pays for cards: nothing, mana, lands or dice";
    mana_start: Whole(0, LARGE) "Mana on a player's first turn";
    mana_start_second: Optional(0, LARGE) "The same going second, if it differs";
    mana_step: Whole(0, LARGE) "Mana gained each turn";
    mana_cap: Optional(0, LARGE) "The most mana in a turn";
    coin: Flag "The second player has one extra mana to spend once";
    resource_from_hand: Flag "Each mana gained takes a card put down from the hand";
    never_resource: Words "Cards of these tags cannot be put down for mana";
    dice_pool: Whole(1, MAX_DICE) "Dice in a pool";
    dice_types: DiceTypes "The types of dice; other spellings follow a `/`";
    power_faces: Whole(0, 100) "Power faces on a die";
    class_faces: Whole(0, 100) "Class faces on a die";
    basic_faces: Whole(0, 100) "Basic faces on a die";
    dice_ratio: Real(0.01) "Class symbols that one open die supports";
    meditate: Flag "Discarding a card turns a die to any face";
    spellboard: Optional(0, MAX_CARDS) "Room for books, unless the leader gives its own";
    combat: Flag "Decks can duel";
    attack_first: Flag "Attacks come before cards are played";
    health: Whole(1, LARGE) "Each player's health at the start";
    hand_max: Optional(1, MAX_CARDS) "The most cards in hand; one drawn beyond it is lost";
    board_max: Optional(1, MAX_CARDS) "The most minions on a board";
    fatigue: Flag "An empty pile deals growing damage and does not lose at once";
    turn_limit: Whole(1, MAX_TURNS) "Player-turns after which a duel is a draw";
    ratio: Real(0.0) "`card_value` over `mana_value`; sets both so that cost 3 gives 5/5";
    card_value: Real(0.0) "Stats that a minion gets for being a card";
    mana_value: Real(0.0) "Stats that a minion gets for each mana of its cost";
};

impl Rule {
    pub fn find(name: &str) -> Result<&'static Self, String> {
        let key = fold(name).replace('-', "_");
        RULES
            .iter()
            .find(|rule| rule.name == key)
            .ok_or_else(|| unknown("rule", name, RULES.iter().map(|rule| rule.name)))
    }

    /// Whether the value is a list, which is typed with commas.
    pub fn is_list(&self) -> bool {
        matches!(
            (self.slot)(&mut Rules::default()),
            Slot::Words(_) | Slot::DiceTypes(_)
        )
    }
}

impl Rules {
    /// Sets a rule from its value as typed. Call [`Self::check`] after the last one.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), String> {
        let (rule, value) = (Rule::find(name)?, value.trim());
        let wrong = |wanted: &str| format!("`{}` must be {wanted}, not `{value}`", rule.name);
        let whole = |least: u32, most: u32, or: &str| {
            let number = value
                .parse()
                .ok()
                .filter(|number| (least..=most).contains(number));
            number.ok_or_else(|| wrong(&format!("a whole number from {least} to {most}{or}")))
        };
        let words = || {
            value
                .split(',')
                .map(str::trim)
                .filter(|word| !word.is_empty() && *word != "none")
        };
        match (rule.slot)(self) {
            Slot::Whole(slot, least, most) => *slot = whole(least, most, "")?,
            Slot::Optional(slot, ..) if matches!(fold(value).as_str(), "none" | "false") => {
                *slot = None
            }
            Slot::Optional(slot, least, most) => *slot = Some(whole(least, most, ", or none")?),
            Slot::Real(slot, least) => {
                let number = value
                    .parse()
                    .ok()
                    .filter(|number| (least..=1000.0).contains(number));
                *slot = number.ok_or_else(|| wrong(&format!("a number from {least} to 1000")))?;
            }
            Slot::Flag(slot) => *slot = parse_flag(value).ok_or_else(|| wrong("true or false"))?,
            Slot::Words(slot) => *slot = words().map(str::to_owned).collect(),
            Slot::Mulligan(slot) => *slot = MulliganKind::parse(value)?,
            Slot::Pays(slot) => *slot = Pays::parse(value)?,
            Slot::DiceTypes(slot) => *slot = dice_types(words())?,
        }
        match rule.name {
            "ratio" => self.price_from_ratio(),
            "refill" => self.refill = self.refill.filter(|&cards| cards > 0),
            _ => {}
        }
        Ok(())
    }

    /// Sets each rule that a table names, in the table's order.
    pub(super) fn set_all<'a>(
        &mut self,
        fields: &Fields,
        mut names: impl Iterator<Item = &'a str>,
    ) -> Result<(), Problem> {
        names.try_for_each(|name| {
            let value = fields.list(name)?.unwrap_or_default().join(", ");
            self.set(name, &value)
                .map_err(|cause| fields.problem(name, cause))
        })
    }

    /// Fails if the rules contradict each other.
    pub fn check(&self) -> Result<(), String> {
        if self.power_faces + self.class_faces + self.basic_faces == 0 {
            return Err(
                "a die needs a face: set `power_faces`, `class_faces` or `basic_faces`".into(),
            );
        }
        if self.pays == Pays::Dice && self.dice_types.is_empty() {
            return Err("a game that pays with dice needs `dice_types`".into());
        }
        match self.size_max {
            Some(most) if most < self.size_min => Err(format!(
                "`size_min` is {}, which is more than `size_max`, {most}",
                self.size_min
            )),
            _ => Ok(()),
        }
    }

    /// Every rule with its value, as [`Self::set`] takes it.
    pub fn values(&self) -> Vec<(&'static str, String)> {
        let mut copy = self.clone();
        let list = |words: Vec<String>| {
            if words.is_empty() {
                "none".into()
            } else {
                words.join(", ")
            }
        };
        let spellings = |kind: &DiceType| {
            [std::slice::from_ref(&kind.name), &kind.aliases]
                .concat()
                .join("/")
        };
        let text = |slot: Slot| match slot {
            Slot::Whole(number, ..) | Slot::Optional(Some(number), ..) => number.to_string(),
            Slot::Optional(None, ..) => "none".into(),
            Slot::Real(number, _) => ((*number * 1e6).round() / 1e6).to_string(),
            Slot::Flag(flag) => flag.to_string(),
            Slot::Words(words) => list(words.clone()),
            Slot::Mulligan(kind) => kind.name().into(),
            Slot::Pays(pays) => pays.name().into(),
            Slot::DiceTypes(types) => list(types.iter().map(spellings).collect()),
        };
        RULES
            .iter()
            .map(|rule| (rule.name, text((rule.slot)(&mut copy))))
            .collect()
    }

    fn price_from_ratio(&mut self) {
        self.mana_value = 5.0 / (3.0 + self.ratio);
        self.card_value = self.ratio * self.mana_value;
    }

    /// Whether `ratio` is what prices the cards, and not values set by hand.
    pub fn priced_by_ratio(&self) -> bool {
        let mut by_ratio = self.clone();
        by_ratio.price_from_ratio();
        (by_ratio.card_value, by_ratio.mana_value) == (self.card_value, self.mana_value)
    }

    /// The attack and health of a minion without stats of its own.
    pub fn stats_for_cost(&self, cost: u32) -> u32 {
        // The nudge keeps 4.999... at 5, as the 3-cost card must be.
        ((self.card_value + self.mana_value * f64::from(cost) + 1e-9) as u32).clamp(1, LARGE)
    }

    /// Whether a player may choose to mulligan.
    pub fn lets_mulligan(&self) -> bool {
        self.mulligan != MulliganKind::None && self.mulligan_max != Some(0) && !self.chosen_hand
    }

    pub fn opening_hand(&self, seat: Seat) -> u32 {
        self.hand_second
            .filter(|_| seat == Seat::Second)
            .unwrap_or(self.hand)
    }

    pub fn draws_on_turn_one(&self, seat: Seat) -> bool {
        match seat {
            Seat::First => self.first_draws,
            Seat::Second => self.second_draws,
        }
    }

    /// Cards drawn on `turn`, counting from 1. Under `refill` the hand is taken to be spent.
    pub fn draws_on(&self, turn: u32, seat: Seat) -> u32 {
        self.drawn_by(turn, seat) - self.drawn_by(turn.saturating_sub(1), seat)
    }

    /// Cards drawn on turns 1 to `turn`, if the pile lasts.
    pub fn drawn_by(&self, turn: u32, seat: Seat) -> u32 {
        let skips_first = self.refill.is_some() || !self.draws_on_turn_one(seat);
        turn.saturating_sub(u32::from(skips_first))
            .saturating_mul(self.refill.unwrap_or(self.draw))
    }

    /// Mana on a player's own `turn`, counting from 1, before ramp and the Coin.
    pub fn mana_on(&self, turn: u32, seat: Seat) -> u32 {
        let start = self
            .mana_start_second
            .filter(|_| seat == Seat::Second)
            .unwrap_or(self.mana_start);
        start
            .saturating_add(turn.saturating_sub(1).saturating_mul(self.mana_step))
            .min(self.mana_cap.unwrap_or(u32::MAX))
    }

    /// What a turn is called.
    pub fn turn_word(&self) -> &'static str {
        if self.pays == Pays::Dice {
            "round"
        } else {
            "turn"
        }
    }
}

fn dice_types<'a>(words: impl Iterator<Item = &'a str>) -> Result<Vec<DiceType>, String> {
    let mut types: Vec<DiceType> = Vec::new();
    for word in words {
        let mut spellings: Vec<String> = word
            .split('/')
            .map(|name| name.trim().to_lowercase())
            .collect();
        for name in &spellings {
            if name.is_empty() || !name.chars().all(char::is_alphabetic) || name == "basic" {
                return Err(format!(
                    "`{name}` cannot name a dice type: use one word of letters, other than `basic`"
                ));
            }
            if DiceType::find(&types, name).is_ok() {
                return Err(format!("the dice type `{name}` is named twice"));
            }
        }
        if types.len() == MAX_DICE_TYPES {
            return Err(format!("a game has at most {MAX_DICE_TYPES} dice types"));
        }
        types.push(DiceType {
            name: spellings.remove(0),
            aliases: spellings,
        });
    }
    Ok(types)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_three_cost_card_is_five_at_every_ratio() {
        let mut rules = Rules::default();
        for tenths in 0..=200 {
            rules
                .set("ratio", &(f64::from(tenths) / 10.0).to_string())
                .unwrap();
            assert_eq!(rules.stats_for_cost(3), 5, "ratio {}", rules.ratio);
        }
        rules.set("card_value", "1").unwrap();
        assert!(!rules.priced_by_ratio());
    }

    #[test]
    fn the_manual_has_every_rule_and_field() {
        let page = include_str!("../../docs/deck-files.md");
        let table = page
            .lines()
            .skip_while(|line| !line.starts_with("| Rule |"))
            .skip(2);
        let rows = RULES.iter().zip(Rules::default().values());
        let rows =
            rows.map(|(rule, (name, value))| format!("| `{name}` | {value} | {} |", rule.about));
        assert_eq!(
            table
                .take_while(|line| line.starts_with('|'))
                .collect::<Vec<_>>(),
            rows.collect::<Vec<_>>()
        );
        for field in crate::deck::Entry::FIELDS {
            assert!(page.contains(&format!("| `{field}` |")), "{field}");
        }
    }

    #[test]
    fn nonsense_is_refused_by_name_and_value() {
        for (name, value) in [
            ("health", "0"),
            ("ratio", "-1"),
            ("ratio", "NaN"),
            ("hand", "seven"),
            ("coin", "maybe"),
        ] {
            let cause = Rules::default().set(name, value).unwrap_err();
            assert!(cause.contains(name) && cause.contains(value), "{cause}");
        }
        assert!(
            Rules::default()
                .set("helth", "3")
                .unwrap_err()
                .contains("`health`")
        );
    }
}
