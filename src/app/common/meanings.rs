//! What each kind of figure means, how it is worked out, and what it assumes.

use crate::app::command::Meaning;

const fn meaning(
    title: &'static str,
    means: &'static str,
    method: &'static str,
    assumes: &'static str,
) -> Meaning {
    Meaning {
        title,
        means,
        method,
        assumes,
        now: Vec::new(),
    }
}

const EXACT: &str = "Every possible hand is counted, so the figure is exact. One with ± comes from sampled games: \
    the truth lies within that margin 19 times in 20.";
const DRAWN: &str = "A fair shuffle, the seat and keep rule named in the pane's title, and no opponent. An exact \
    figure only draws cards; a played one also plays them, as far as their text is known.";
const DUELS: &str = "Bots play thousands of games, half in each seat. The truth lies within the ± margin 19 times in 20.";
const BOTS: &str = "That the bots play as people would, and that each card does only what decklab plays of it. \
    Try other bots before you trust a small difference.";
const DICE: &str = "You have used your First Five and pay its upkeep. The rest of your dice pay for a fresh hand, and \
    you can turn any die to the face that you need.";

pub const CARD: Meaning = meaning(
    "A card",
    "Its copies in the deck, its name, what it costs or makes, and its tags. Questions ask for cards by tag or name.",
    "From the deck file. The card pool fills in whatever the file leaves out.",
    "Only the main deck is drawn from. A leader starts outside it.",
);
pub const QUESTION: Meaning = meaning(
    "The chance of a question",
    "Of all games, the share in which the question holds by the turn shown. +1 and -1 are the points that it gains \
    with one more or one fewer of the card selected in the Deck pane; ~0 is a gain that luck could \
    explain. The small bars show it turn by turn.",
    EXACT,
    DRAWN,
);
pub const KEY_CARDS: Meaning = meaning(
    "Key cards",
    "The chance of at least one card tagged `key` among those cards, and how many you see on average. The \
    consistency score is the mean of these chances, from 0 to 1, for comparing two versions of one deck.",
    EXACT,
    DRAWN,
);
pub const HOW_MANY: Meaning = meaning(
    "How many do I need?",
    "The question's chance if the deck held that many of these cards. ✓ marks the fewest that reach your target.",
    EXACT,
    "The deck keeps its size: cards that the question does not ask for make room.",
);
pub const COMPARE: Meaning = meaning(
    "Two decks compared",
    "Each question's chance for this deck (A) and the other (B), going first and going second.",
    EXACT,
    DRAWN,
);
pub const TUNE: Meaning = meaning(
    "The best counts",
    "The swaps that raise the mean chance of your questions most, each question counting by its weight.",
    "It tries every list within each card's min and max or, if they are too many, swaps one card at a time.",
    "That your questions are all that matters. A card that none of them asks for is worth nothing to it.",
);
pub const HANDS: Meaning = meaning(
    "Mulligans and prizes",
    "How often you mulligan and the hand sizes that you keep. Under Prized, the chance that one copy of a card, or \
    all of them, is set aside.",
    EXACT,
    "You keep exactly the hands that the keep rule allows.",
);
pub const ON_CURVE: Meaning = meaning(
    "Paid on curve",
    "The chance that you can pay for the card on the turn of its cost. `colours` counts only the games with enough \
    lands, so a low figure there blames your colours and not your land count.",
    EXACT,
    DRAWN,
);
pub const TAGS: Meaning = meaning(
    "A tag's total",
    "The cards of the main deck with this tag, the change since the deck was opened or pinned, and their share.",
    "By counting. A card with two tags counts for both.",
    "Nothing.",
);
pub const DEAD_CARDS: Meaning = meaning(
    "Dead cards and load",
    "A dead card is one in your hand that your dice cannot pay for; fewer is better. For each type of die, `open` \
    dice are those left after the upkeep, and `costs` the symbols of that type in the deck. A type is overloaded \
    when it has more costs than its open dice can carry.",
    "Dead cards are counted over every hand of round 2. An open die carries as many costs as the ratio says.",
    DICE,
);
pub const BEST_DICE: Meaning = meaning(
    "The best dice",
    "Pools of dice, or swaps in the First Five, ranked by the cards that stay unpaid in a round. `round 1` is the \
    chance of paying for the First Five with the dice as they fall.",
    "Each is counted over every hand of round 2.",
    DICE,
);
pub const ROUNDS: Meaning = meaning(
    "Played rounds",
    "In each round, the cards left unpaid, the dice turned by meditating, and the dice stranded: unspent beside a dead card.",
    "Means of played games. The truth lies within the ± margin 19 times in 20.",
    "No opponent.",
);
pub const DRAWS: Meaning = meaning(
    "Hands, exact and dealt",
    "How often you see 0, 1, 2 or more of the counted cards. The wide bar of each pair is the exact chance, and the \
    thin one the share of the hands really dealt. The bottom line is the latest deals, one mark each.",
    "Deal more hands, and the thin bars close in on the wide ones.",
    DRAWN,
);
pub const GAME: Meaning = meaning(
    "One game",
    "A single game, step by step. It shows how the deck plays, and proves nothing about how often. `next` is the \
    chance of what you draw next.",
    "It is played by the same rules as the games behind the figures. The same seed deals the same game.",
    "Each card does only what decklab plays of it.",
);
pub const WIN_RATE: Meaning = meaning(
    "A win rate",
    "How often deck A beats deck B, in all and in each seat. A match from 40% to 60% counts as balanced.",
    DUELS,
    BOTS,
);
pub const IMPACT: Meaning = meaning(
    "What a card is worth",
    "The win rate in games where the card was drawn or played, and the points that the deck loses without it. Trust \
    the last: a dear card is played mostly in long games, whoever wins them.",
    "The same games are played with the card and without it.",
    BOTS,
);
pub const FIXES: Meaning = meaning(
    "Changes that balance",
    "The smallest changes to cards that bring every match within 40% to 60%.",
    "It searches small steps of cost and stats, and confirms each find on new games.",
    BOTS,
);
pub const FIELD: Meaning = meaning(
    "A field of decks",
    "How often each row's deck beats each column's. The equilibrium is the mix of decks that no deck beats: where a \
    field of players who only want to win would settle. A deck at 0% has no reason to be played.",
    DUELS,
    BOTS,
);
pub const HATE: Meaning = meaning(
    "A hate card",
    "The deck's win rate against each rival and the whole field, for each number of copies of the card.",
    DUELS,
    BOTS,
);
pub const SWEEP: Meaning = meaning(
    "A sweep",
    "How often deck A wins at each value of one rule or card, with all else as it is. ✓ or brackets mark the values \
     that bring the match within 40% to 60%.",
    DUELS,
    BOTS,
);
pub const GRAPHS: Meaning = meaning(
    "Turn by turn",
    "What each deck spends, has on the board and has left in health on each of its own turns, and how long games last.",
    "Means over the games that last that long, so the late turns rest on few games.",
    BOTS,
);
pub const BOT_PAIRS: Meaning = meaning(
    "The match under other bots",
    "How often deck A wins with each pair of bots. If the verdict changes from row to row, it says more about the \
     players than about the decks.",
    DUELS,
    "Each card does only what decklab plays of it.",
);
pub const EXPLORE: Meaning = meaning(
    "The metagame of a card set",
    "The decks that players who want to win would end up with, and each one's share of the field. A card's strength \
     is the points of win rate that it is worth. `!` marks a card far stronger than the rest.",
    "It builds the best deck against the field, adds it, finds the new equilibrium, and repeats.",
    BOTS,
);
pub const BUILD: Meaning = meaning(
    "The best deck",
    "The list from the card set that wins most often against the field, and its win rate against each deck.",
    "It swaps cards while that helps, and measures the result on new games. A better list may exist.",
    BOTS,
);
pub const FINDINGS: Meaning = meaning(
    "What to change first",
    "What is wrong with the deck, each with the figure behind it. The fault that spoils most games comes first.",
    "It looks at the list, counts opening hands, and where lands pay, plays a few thousand games.",
    "No opponent, and no opinion on whether the cards are good. A fault too small to show in games is not named.",
);
pub const POLICY: Meaning = meaning(
    "The best mulligan policy",
    "The way of keeping hands that makes your questions come true most often. `chance` is their weighted mean from \
     being dealt that hand, and `kept` is the share of such hands that the policy keeps.",
    "From the last hand back: a hand is kept if it is worth at least the next one. A figure with ± comes from games.",
    "That your questions say all that you want of a hand. A card that none of them asks for is worth nothing to it.",
);
pub const VERDICT: Meaning = meaning(
    "Keep or mulligan",
    "The weighted mean chance of your questions if you keep this hand and put back the best cards, beside the chance \
     if you mulligan and then follow the best policy. A wrong call costs the difference.",
    EXACT,
    "That your questions say all that you want of a hand. A card that none of them asks for is worth nothing to it.",
);
pub const LANDS: Meaning = meaning(
    "Your lands",
    "How often a spell can be paid for on the turn of its cost. For each colour, `sources` are the lands that give it \
     to the neediest card, `needed` would give it about nine times in ten, and `has it` is that chance now. A swap's \
     `gain` is in points, and `life each` is what one copy costs more.",
    "The colours are counted exactly, over the games with enough lands. The rest comes from played games.",
    "Your keep rule or the usual one, and no opponent. Life is free, and a land counts only for its mana.",
);
