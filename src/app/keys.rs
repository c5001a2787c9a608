//! The one table of bindings. Dispatch, the footer, the help, the palette and docs/keys.md read it.

use super::action::{
    Action, AdviceAction, DeckAction, DiceAction, DrawsAction, GameAction, LabAction, MetaAction,
    Motion, OddsAction, Playback, View,
};

#[derive(Debug)]
pub struct Binding {
    /// Its name in the palette and in the config file.
    pub command: &'static str,
    /// Its keys unless the user has chosen others, with spaces between them.
    pub keys: &'static str,
    pub action: Action,
    /// The word for it in the footer.
    pub short: &'static str,
    pub about: &'static str,
    pub yields: bool,
}

impl Binding {
    /// Its usual keys give way to the user's own. Every new command needs this, since released
    /// settings may have taken its keys, and they must still open.
    const fn yielding(mut self) -> Self {
        self.yields = true;
        self
    }
}

const fn bind(
    command: &'static str,
    keys: &'static str,
    action: Action,
    short: &'static str,
    about: &'static str,
) -> Binding {
    Binding {
        command,
        keys,
        action,
        short,
        about,
        yields: false,
    }
}

use Action::{Advice, Deck, Dice, Draws, Game, Lab, Meta, Move, Odds, Play};

#[rustfmt::skip]
pub const BINDINGS: &[Binding] = &[
    bind("next-pane", "Tab", Action::NextPane, "pane", "Next pane"),
    bind("previous-pane", "Shift-Tab", Action::PreviousPane, "pane", "Previous pane"),
    bind("down", "j Down", Move(Motion::Down), "move", "Move down"),
    bind("up", "k Up", Move(Motion::Up), "move", "Move up"),
    bind("left", "h Left", Move(Motion::Left), "page", "Move left, or to the pane's previous page"),
    bind("right", "l Right", Move(Motion::Right), "page", "Move right, or to the pane's next page"),
    bind("page-down", "PageDown Ctrl-d", Move(Motion::PageDown), "page", "Move down eight rows"),
    bind("page-up", "PageUp Ctrl-u", Move(Motion::PageUp), "page", "Move up eight rows"),
    bind("top", "g Home", Move(Motion::Top), "top", "Move to the first row"),
    bind("bottom", "G End", Move(Motion::Bottom), "bottom", "Move to the last row"),
    bind("more", "+ =", Action::More, "more", "One more of the selected card, die or value"),
    bind("fewer", "- _", Action::Fewer, "fewer", "One fewer of the selected card, die or value"),
    bind("undo", "u", Action::Undo, "undo", "Undo"),
    bind("redo", "Ctrl-r", Action::Redo, "redo", "Redo"),
    bind("zoom", "z", Action::Zoom, "zoom", "Zoom the focused pane"),
    bind("find", "/", Action::Find, "find", "Find cards by name or tag"),
    bind("cancel", "Esc", Action::Cancel, "back", "Clear marks or a find, leave a page, stop a long run"),
    bind("table", "1", Action::Show(View::Table), "table", "The Table view: the five panes"),
    bind("balance", "2", Action::Show(View::Balance), "balance", "The Balance view: one match in depth"),
    bind("meta", "3", Action::Show(View::Meta), "meta", "The Meta view: a field of decks"),
    bind("advice", "4", Action::Show(View::Advice), "advice", "The Advice view: what to change, mulligans and lands").yielding(),

    bind("later", ">", Action::LaterTurn, "turn", "Ask about a later turn"),
    bind("earlier", "<", Action::EarlierTurn, "turn", "Ask about an earlier turn"),
    bind("seat", "s", Action::OtherSeat, "seat", "Go first or second"),
    bind("pin", "P", Action::Pin, "pin", "Pin the deck: measure changes from here"),
    bind("mulligan", "m", Action::Mulligan, "mulligan", "Edit the keep rule"),
    bind("starter", "i", Action::Starter, "starters", "Add the game's starter questions and usual keep rule"),
    bind("plans", "I", Action::Plans, "plans", "Sideboard plans: look at one beside the main list, or write one").yielding(),
    bind("rules", "R", Action::Rules, "rules", "Change a rule of the game"),

    bind("next-turn", "Space", Play(Playback::NextTurn), "turn", "The game's next turn; by hand, end yours"),
    bind("previous-turn", "Backspace", Play(Playback::PreviousTurn), "back", "The game's previous turn; by hand, take a move back"),
    bind("next-step", ".", Play(Playback::NextStep), "step", "The game's next action"),
    bind("previous-step", ",", Play(Playback::PreviousStep), "step", "The game's previous action"),
    bind("autoplay", "p", Play(Playback::Autoplay), "autoplay", "Start or stop autoplay"),
    bind("new-seed", "n", Play(Playback::NewSeed), "new game", "A new game, from a new seed"),
    bind("join", "J", Action::Join, "play by hand", "Take the game over and play by hand, or hand it back").yielding(),
    bind("opponent", "O", Action::Opponent, "opponent", "Choose a deck to duel, or none"),
    bind("swap-decks", "X", Action::SwapDecks, "swap", "Edit the opponent's deck"),
    bind("bots", "W", Action::Bots, "bots", "Choose who plays: a bot for each deck"),
    bind("fix-goal", "A", Action::Goal, "goal", "Say what a fix may do: locked cards, nerfs only, the target, the seats").yielding(),

    bind("save", "Ctrl-s", Action::Save, "save", "Save"),
    bind("save-as", "S", Action::SaveAs, "save as", "Save under another name"),
    bind("open", "o", Action::Open, "open", "Open a deck or a list; pasting one opens it too"),
    bind("new", "N Ctrl-n", Action::New, "new", "Start a new deck, card set or game"),
    bind("settings", "E", Action::Settings, "settings", "Edit the deck's name, game and card set"),
    bind("copy", "y", Action::Copy, "copy", "Copy the pane's results as text"),
    bind("export", "Y", Action::Export, "export", "Export the deck or the results, to the clipboard or a file"),
    bind("pool-fetch", "F", Action::FetchPool, "fetch pool", "Download the game's card pool: names, costs and types"),
    bind("pool-add", "", Action::AddPool, "add pool", "Add a card pool from a downloaded file"),
    bind("notes", "!", Action::Notes, "notes", "Read the deck's warnings and the last message in full"),

    bind("help", "?", Action::Help, "help", "Keys, and examples of questions"),
    bind("explain", "K F1", Action::Explain, "explain", "Explain the selected figure: what it means and assumes").yielding(),
    bind("welcome", "", Action::Welcome, "welcome", "The example decks and the tour"),
    bind("palette", ":", Action::Palette, "command", "Find and run any command"),
    bind("theme", "Ctrl-t", Action::Theme, "theme", "Choose a theme"),
    bind("ascii", "", Action::Ascii, "ascii", "Draw with ASCII alone, or with Unicode again"),
    bind("redraw", "Ctrl-l", Action::Redraw, "redraw", "Draw the whole screen again"),
    bind("suspend", "Ctrl-z", Action::Suspend, "suspend", "Suspend to the shell"),
    bind("quit", "q Ctrl-c", Action::Quit, "quit", "Quit, asking first about unsaved edits"),

    bind("card-add", "a", Deck(DeckAction::Add), "add", "Add a card"),
    bind("card-browse", "B", Deck(DeckAction::Browse), "browse", "Browse the card pool: search it, read cards and add them").yielding(),
    bind("card-edit", "e Enter", Deck(DeckAction::Edit), "edit", "Edit all of a card: the card designer"),
    bind("card-text", "w", Deck(DeckAction::Text), "as played", "What decklab plays of the card, and the cards not read in full").yielding(),
    bind("card-remove", "d Delete", Deck(DeckAction::Remove), "remove", "Remove the card, or the marked cards"),
    bind("card-rename", "r", Deck(DeckAction::Rename), "rename", "Rename the card"),
    bind("card-count", "#", Deck(DeckAction::Count), "count", "Type the card's count"),
    bind("card-cost", "c", Deck(DeckAction::Cost), "cost", "Type the card's cost"),
    bind("card-tags", "t", Deck(DeckAction::Tags), "tag", "Tag the card, or the marked cards"),
    bind("card-key", "*", Deck(DeckAction::ToggleKey), "key card", "Make it a key card, or no longer one"),
    bind("quick-tag", "T", Deck(DeckAction::QuickTag), "quick tag", "Tag the whole list: a digit toggles a tag and moves on"),
    bind("mark", "v", Deck(DeckAction::Mark), "mark", "Mark the card and move on"),
    bind("mark-all", "V", Deck(DeckAction::MarkAll), "mark all", "Mark every card shown, or none"),
    bind("card-first", "f", Deck(DeckAction::First), "First Five", "Put it in the First Five, or take it out"),
    bind("card-zone", "Z", Deck(DeckAction::Zone), "zone", "Move it, or some of its copies, to another zone"),
    bind("sort", "b", Deck(DeckAction::Sort), "sort", "Sort by file order, name, cost, count or tag"),

    bind("question-build", "b", Odds(OddsAction::Build), "ask", "Build a question from a form: which cards, how many, by when").yielding(),
    bind("question-add", "a", Odds(OddsAction::Add), "type one", "Type a question"),
    bind("odds-choose", "Enter e", Odds(OddsAction::Choose), "edit", "Edit the question or value; on a page, apply the row"),
    bind("question-remove", "d Delete", Odds(OddsAction::Remove), "remove", "Remove the question"),
    bind("how-many", "w", Odds(OddsAction::HowMany), "how many?", "How many do I need? Chart the question over a tag's total"),
    bind("compare", "v", Odds(OddsAction::Compare), "compare", "Compare with the pinned deck or another, in both seats"),
    bind("tune", "t", Odds(OddsAction::Tune), "tune", "Find the best counts within each card's min and max"),
    bind("hands", "H", Odds(OddsAction::Hands), "hands", "Hand sizes kept, and what gets prized"),
    bind("calculator", "c", Odds(OddsAction::Calculator), "calculator", "The calculator: just a deck size and a key count"),
    bind("odds-reset", "r", Odds(OddsAction::Reset), "reset", "Reset the calculator, or the turn and cards in hand"),
    bind("grow", "x", Odds(OddsAction::Grow), "grow", "Let one more copy grow the deck, or replace a card"),

    bind("dice-add", "a", Dice(DiceAction::AddType), "add die", "Add a die of any type"),
    bind("dice-choose", "Enter", Dice(DiceAction::Choose), "apply", "Apply the selected dice or swap, or move the advised die"),
    bind("dice-best", "b", Dice(DiceAction::ApplyBest), "use best", "Use the best dice"),
    bind("dice-ranking", "B", Dice(DiceAction::Best), "ranking", "Browse the best dice and the runners-up"),
    bind("dice-swaps", "f", Dice(DiceAction::Swaps), "swaps", "The best single swaps for the First Five"),
    bind("dice-rounds", "r", Dice(DiceAction::Rounds), "rounds", "Dead cards round by round, and which they are"),
    bind("dice-risk", "%", Dice(DiceAction::Risk), "risk", "Set the ratio from a risk"),

    bind("deal-one", "Enter", Draws(DrawsAction::Deal(1)), "deal 1", "Deal one more hand"),
    bind("deal-hundred", "d", Draws(DrawsAction::Deal(100)), "100", "Deal 100 more hands"),
    bind("deal-many", "D", Draws(DrawsAction::Deal(10_000)), "10,000", "Deal 10,000 more hands"),
    bind("count-what", "c", Draws(DrawsAction::Subject), "count what", "Choose what is counted: a card, tag, question or die"),
    bind("deal-reset", "r", Draws(DrawsAction::Reset), "reset", "Start again from no hands"),

    bind("game-value", "e Enter", Game(GameAction::TypeValue), "type", "Type the selected value; by hand, make the selected move"),
    bind("coach", "c", Game(GameAction::Coach), "coach", "The coach: show each legal move's chance, or no longer").yielding(),
    bind("game-aim", "a", Game(GameAction::Aim), "aim", "Choose the question that a solitaire game is played toward").yielding(),
    bind("game-keep", "w", Game(GameAction::Keep), "keep", "Keep the game in a file, to replay it or go on later").yielding(),
    bind("seed", "#", Game(GameAction::TypeSeed), "seed", "Type a seed"),
    bind("restart", "r", Game(GameAction::Restart), "restart", "Go back to the deal"),

    bind("lab-choose", "Enter", Lab(LabAction::Choose), "apply", "Apply the selected task, value or change; edit the card"),
    bind("lab-watch", "w", Lab(LabAction::Watch), "watch", "Watch a game behind the selected figure"),
    bind("variable", "v", Lab(LabAction::Variable), "variable", "Choose the variable to sweep"),
    bind("second-variable", "V", Lab(LabAction::SecondVariable), "second", "Choose a second variable, for a heat map"),
    bind("range", "r", Lab(LabAction::Range), "range", "Type the range of the sweep"),

    bind("field-add", "a", Meta(MetaAction::Add), "add deck", "Add a deck to the field"),
    bind("field-remove", "d Delete", Meta(MetaAction::Remove), "remove", "Take the deck out of the field"),
    bind("field-choose", "Enter", Meta(MetaAction::Choose), "open", "Open the match in the Balance view, or apply the change"),
    bind("field-watch", "w", Meta(MetaAction::Watch), "watch", "Watch a game of the match"),
    bind("hate-card", "c", Meta(MetaAction::HateCard), "hate card", "Try a hate card of this deck against the field"),
    bind("field-balance", "b", Meta(MetaAction::Balance), "balance", "Find card changes that balance the whole field"),
    bind("explore", "x", Meta(MetaAction::Explore), "explore", "Find the decks that players would make of the card set, and rank its cards").yielding(),
    bind("build", "B", Meta(MetaAction::Build), "build", "Build the best deck against the field").yielding(),
    bind("build-with", "L", Meta(MetaAction::Wishes), "locks", "Lock or ban cards for building and exploring; the deck to start from, and the effort").yielding(),

    bind("advice-choose", "Enter", Advice(AdviceAction::Choose), "apply", "Mend the finding, apply the policy or the swaps, or deal").yielding(),
    bind("hand-type", "e", Advice(AdviceAction::TypeHand), "type", "Keep or mulligan? Type a hand").yielding(),
    bind("hand-deal", "d", Advice(AdviceAction::Deal), "deal", "Keep or mulligan? Deal a hand").yielding(),
    bind("drill-keep", "a", Advice(AdviceAction::Keep), "keep", "The mulligan drill: keep the hand").yielding(),
    bind("drill-throw", "x", Advice(AdviceAction::Throw), "mulligan", "The mulligan drill: mulligan, or throw the card back").yielding(),
    bind("policy-played", "w", Advice(AdviceAction::Played), "played", "Judge hands in played games, or exactly again").yielding(),
    bind("lands-from-pool", "f", Advice(AdviceAction::FromPool), "pool", "Try the card pool's lands too, or only the deck's").yielding(),
    bind("advice-again", "r", Advice(AdviceAction::Again), "again", "Start the work again that Esc has stopped").yielding(),
];
