//! Everything that a key or the palette can ask for.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Move(Motion),
    More,
    Fewer,
    NextPane,
    PreviousPane,
    Zoom,
    Show(View),
    Find,
    Cancel,
    Undo,
    Redo,
    Save,
    SaveAs,
    Open,
    New,
    Settings,
    Copy,
    Export,
    FetchPool,
    AddPool,
    Notes,
    LaterTurn,
    EarlierTurn,
    OtherSeat,
    Pin,
    Mulligan,
    Starter,
    Rules,
    Plans,
    Opponent,
    SwapDecks,
    Bots,
    Goal,
    Play(Playback),
    Join,
    Help,
    Explain,
    Welcome,
    Palette,
    Theme,
    Ascii,
    Redraw,
    Suspend,
    Quit,
    Deck(DeckAction),
    Odds(OddsAction),
    Dice(DiceAction),
    Draws(DrawsAction),
    Game(GameAction),
    Lab(LabAction),
    Meta(MetaAction),
    Advice(AdviceAction),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    Up,
    Down,
    Left,
    Right,
    PageUp,
    PageDown,
    Top,
    Bottom,
}

impl Motion {
    /// What `+` and `-` do in a list that has nothing to change.
    pub fn by(step: i32) -> Self {
        if step > 0 { Self::Down } else { Self::Up }
    }

    /// Where this motion leads from `row` in a list of `rows`.
    pub fn from(self, row: usize, rows: usize) -> usize {
        const PAGE: usize = 8;
        let row = row.min(rows.saturating_sub(1));
        let to = match self {
            Self::Up => row.saturating_sub(1),
            Self::Down => row + 1,
            Self::PageUp => row.saturating_sub(PAGE),
            Self::PageDown => row + PAGE,
            Self::Top => 0,
            Self::Bottom => rows,
            Self::Left | Self::Right => row,
        };
        to.min(rows.saturating_sub(1))
    }

    /// Where this motion leads from `column` in a ring of `columns`, if it goes sideways.
    pub fn around(self, column: usize, columns: usize) -> Option<usize> {
        match self {
            Self::Left => (column + columns).checked_sub(1)?.checked_rem(columns),
            Self::Right => (column + 1).checked_rem(columns),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Playback {
    NextTurn,
    PreviousTurn,
    NextStep,
    PreviousStep,
    Autoplay,
    NewSeed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DeckAction {
    Add,
    Edit,
    Remove,
    Rename,
    Count,
    Cost,
    Tags,
    ToggleKey,
    QuickTag,
    Mark,
    MarkAll,
    First,
    Zone,
    Sort,
    Text,
    Browse,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OddsAction {
    Add,
    Build,
    Choose,
    Remove,
    HowMany,
    Compare,
    Tune,
    Hands,
    Calculator,
    Reset,
    Grow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DiceAction {
    AddType,
    Choose,
    ApplyBest,
    Best,
    Swaps,
    Rounds,
    Risk,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawsAction {
    Deal(u64),
    Subject,
    Reset,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GameAction {
    TypeValue,
    TypeSeed,
    Coach,
    Aim,
    Keep,
    Restart,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LabAction {
    Choose,
    Watch,
    Variable,
    SecondVariable,
    Range,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MetaAction {
    Add,
    Remove,
    Choose,
    Watch,
    HateCard,
    Explore,
    Build,
    Wishes,
    Balance,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AdviceAction {
    Choose,
    TypeHand,
    Deal,
    Keep,
    Throw,
    Played,
    FromPool,
    Again,
}

macro_rules! into_action {
    ($($variant:ident($kind:ty)),+) => {
        $(impl From<$kind> for Action {
            fn from(action: $kind) -> Self {
                Self::$variant(action)
            }
        })+
    };
}
into_action!(
    Move(Motion),
    Play(Playback),
    Deck(DeckAction),
    Odds(OddsAction),
    Dice(DiceAction)
);
into_action!(
    Draws(DrawsAction),
    Game(GameAction),
    Lab(LabAction),
    Meta(MetaAction),
    Advice(AdviceAction)
);

impl Action {
    /// The pane that must have the focus; `None` for an action that works everywhere.
    pub fn pane(self) -> Option<Pane> {
        Some(match self {
            Self::Deck(_) => Pane::Deck,
            Self::Odds(_) => Pane::Odds,
            Self::Dice(_) => Pane::Dice,
            Self::Draws(_) => Pane::Draws,
            Self::Game(_) => Pane::Game,
            Self::Lab(_) => Pane::Lab,
            Self::Meta(_) => Pane::Meta,
            Self::Advice(_) => Pane::Advice,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pane {
    Deck,
    Odds,
    Dice,
    Draws,
    Game,
    Lab,
    Meta,
    Advice,
}

impl Pane {
    pub const ALL: [Self; 8] = [
        Self::Deck,
        Self::Odds,
        Self::Dice,
        Self::Draws,
        Self::Game,
        Self::Lab,
        Self::Meta,
        Self::Advice,
    ];

    /// What the help calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Deck => "Deck pane",
            Self::Odds => "Odds pane",
            Self::Dice => "Dice, Mana or Tags pane",
            Self::Draws => "Draws pane",
            Self::Game => "Game pane",
            Self::Lab => "Balance view",
            Self::Meta => "Meta view",
            Self::Advice => "Advice view",
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Table,
    Balance,
    Meta,
    Advice,
}

impl View {
    pub const ALL: [Self; 4] = [Self::Table, Self::Balance, Self::Meta, Self::Advice];

    /// In the order of `Tab`, from the one that has the focus at first.
    pub fn panes(self) -> &'static [Pane] {
        match self {
            Self::Table => &Pane::ALL[..5],
            Self::Balance => &[Pane::Lab, Pane::Deck],
            Self::Meta => &[Pane::Meta],
            Self::Advice => &[Pane::Advice, Pane::Deck],
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Table => "Table",
            Self::Balance => "Balance",
            Self::Meta => "Meta",
            Self::Advice => "Advice",
        }
    }
}
