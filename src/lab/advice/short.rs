//! A solved policy cut down to a few sentences, and what following those gets.

use std::cmp::Reverse;

use super::rule::{Case, Rule};
use crate::deal::{Chart, Choice, Counts, TIE};
use crate::deck::{Deck, MulliganKind};
use crate::lab::odds::{Group, Solved};
use crate::syntax::{listed, plural};

pub struct Short {
    pub words: Vec<String>,
    /// The policy that the words spell out, and its value by the solution's worths.
    pub chart: Chart,
    pub value: f64,
}

pub fn shorten(deck: &Deck, solved: &Solved) -> Short {
    let classes = &solved.solution.chart.sorting.classes;
    let is_whole = |group: &&Group| {
        let is_pure = |cards: &Vec<usize>| {
            cards
                .iter()
                .all(|&card| group.cards[card] == group.cards[cards[0]])
        };
        classes.iter().all(is_pure)
    };
    let speaker = Speaker {
        deck,
        solved,
        groups: solved.groups.iter().filter(is_whole).collect(),
    };
    match solved.policy.kind {
        MulliganKind::Replace => speaker.holding(),
        _ => speaker.keeping(),
    }
}

struct Speaker<'a> {
    deck: &'a Deck,
    solved: &'a Solved,
    /// Those that are made of whole classes, so that the chart knows how many a hand has.
    groups: Vec<&'a Group>,
}

impl Speaker<'_> {
    /// A rule for each hand, from the last back, each fitted to what the rules after it get.
    fn keeping(&self) -> Short {
        let (policy, solution) = (&self.solved.policy, &self.solved.solution);
        let (best, full) = (&solution.chart, policy.hand(self.solved.setting.seat));
        let names: Vec<&str> = self.groups.iter().map(|group| &*group.name).collect();
        let mut chart = Chart::clone(best);
        let (mut words, mut value) = (Vec::new(), 0.0);
        for taken in (0..=policy.limit).rev() {
            let bottomed = policy.bottomed_after(taken).min(full);
            let case = |(hand, chance): &(Counts, f64)| Case {
                counts: self.in_groups(hand),
                gain: chance * (best.choice(best.sorting.key(hand), bottomed).worth - value),
            };
            let cases: Vec<Case> = solution.dealt.iter().map(case).collect();
            let rule = match taken == policy.limit {
                true => Rule::always(),
                false => Rule::fit(&cases),
            };
            let mut passing = rustc_hash::FxHashSet::default();
            for (case, (hand, _)) in cases.iter().zip(&solution.dealt) {
                if rule.passes(&case.counts) {
                    value += case.gain;
                    passing.insert(best.sorting.key(hand));
                }
            }
            chart.kept[taken as usize] = passing;
            let hand = match (taken, bottomed) {
                (0, _) => "First hand".into(),
                (_, 0) => format!("After {}", plural(taken, "mulligan")),
                _ => format!("Down to {}", full - bottomed),
            };
            words.push(format!("{hand}: {}.", rule.in_words(&names)));
        }
        words.reverse();
        words.extend(self.bottoming());
        Short {
            words,
            chart,
            value,
        }
    }

    /// What most often goes to the bottom from hands that are kept.
    fn bottoming(&self) -> Option<String> {
        const WORTH_NAMING: f64 = 0.1;
        let (policy, solution) = (&self.solved.policy, &self.solved.solution);
        let (chart, full) = (&solution.chart, policy.hand(self.solved.setting.seat));
        let mut shares = vec![0.0; chart.sorting.classes.len()];
        for taken in 0..=policy.limit {
            for (hand, chance) in &solution.dealt {
                let choice = chart.choice(
                    chart.sorting.key(hand),
                    policy.bottomed_after(taken).min(full),
                );
                for (share, &back) in shares.iter_mut().zip(&choice.back) {
                    *share += chance * f64::from(back);
                }
            }
        }
        let all: f64 = shares.iter().sum();
        let mut classes: Vec<usize> = (0..shares.len()).collect();
        classes.retain(|&class| shares[class] > WORTH_NAMING * all);
        classes.sort_by(|&one, &other| shares[other].total_cmp(&shares[one]));
        let names: Vec<String> = classes
            .iter()
            .take(3)
            .map(|&class| self.name_of(class))
            .collect();
        (!names.is_empty() && shares.len() > 1).then(|| {
            format!(
                "Judge all {full} cards, then put back what helps least: mostly {}.",
                names.join(", then ")
            )
        })
    }

    /// The most cards of each class to hold, changed one at a time for as long as that gains.
    fn holding(&self) -> Short {
        let solution = &self.solved.solution;
        let (best, full) = (&solution.chart, solution.stages[0].cards as u16);
        let pile = self.deck.size() as u16 - full;
        let choice = |hand: &Counts, most: &Counts| {
            let mut back: Counts = hand
                .iter()
                .zip(most)
                .map(|(count, most)| count.saturating_sub(*most))
                .collect();
            if back.iter().sum::<u16>() > pile {
                back.fill(0);
            }
            Choice {
                worth: solution.worth_after(hand, &back),
                back,
            }
        };
        let value_of = |most: &Counts| -> f64 {
            let worths = solution
                .dealt
                .iter()
                .map(|(hand, chance)| chance * choice(hand, most).worth);
            worths.sum()
        };
        let mut most = self.usually_held();
        let mut value = value_of(&most);
        loop {
            let before = value;
            for (class, step) in (0..most.len()).flat_map(|class| [(class, -1), (class, 1)]) {
                let mut tried = most.clone();
                tried[class] = most[class].saturating_add_signed(step).min(full);
                let other = value_of(&tried);
                if other > value + TIE {
                    (most, value) = (tried, other);
                }
            }
            if value == before {
                break;
            }
        }
        let mut chart = Chart::clone(best);
        for (hand, _) in &solution.dealt {
            chart.choices[0].insert(best.sorting.key(hand), choice(hand, &most));
        }
        let mut classes: Vec<usize> = (0..most.len()).filter(|&class| most[class] > 0).collect();
        classes.sort_by_key(|&class| Reverse(most[class] >= full.min(best.sorting.sizes[class])));
        let held = classes.iter().map(|&class| match most[class] {
            count if count >= full.min(best.sorting.sizes[class]) => {
                format!("every {}", self.name_of(class))
            }
            1 => format!("1 {}", self.name_of(class)),
            count => format!("up to {count} {}", self.name_of(class)),
        });
        let words = match classes.len() {
            0 => "Throw back the whole hand.".into(),
            _ => format!("Hold {}; throw back the rest.", listed(held)),
        };
        Short {
            words: vec![words],
            chart,
            value,
        }
    }

    /// For each class, the most cards that the best policy holds more often than not, in the hands
    /// from which it throws any back.
    fn usually_held(&self) -> Counts {
        let solution = &self.solved.solution;
        let chart = &solution.chart;
        let is_usual = |class: usize, count: u16| {
            let votes = solution.dealt.iter().filter_map(|(hand, chance)| {
                let back = &chart.choice(chart.sorting.key(hand), 0).back;
                let has_a_say = hand[class] >= count && back.iter().any(|&thrown| thrown > 0);
                has_a_say.then(|| {
                    if hand[class] - back[class] >= count {
                        *chance
                    } else {
                        -chance
                    }
                })
            });
            votes.sum::<f64>() > 0.0
        };
        let most = |class| (1..).take_while(|&count| is_usual(class, count)).count() as u16;
        (0..chart.sorting.classes.len()).map(most).collect()
    }

    fn in_groups(&self, hand: &Counts) -> Counts {
        let classes = &self.solved.solution.chart.sorting.classes;
        let count = |group: &&Group| {
            let inside = hand
                .iter()
                .zip(classes)
                .filter(|(_, cards)| group.cards[cards[0]]);
            inside.map(|(count, _)| count).sum()
        };
        self.groups.iter().map(count).collect()
    }

    /// A class by its only name, else by the groups that it is in.
    fn name_of(&self, class: usize) -> String {
        let classes = &self.solved.solution.chart.sorting.classes;
        let (cards, first) = (&classes[class], &self.deck.cards[classes[class][0]]);
        let members = |group: &Group| classes.iter().filter(|cards| group.cards[cards[0]]).count();
        let inside: Vec<&Group> = self
            .groups
            .iter()
            .copied()
            .filter(|group| group.cards[cards[0]])
            .collect();
        if let Some(own) = inside.iter().find(|group| members(group) == 1) {
            return own.name.clone();
        }
        if cards
            .iter()
            .all(|&card| self.deck.cards[card].key == first.key)
        {
            return first.name().to_owned();
        }
        match &inside[..] {
            [] => "other cards".into(),
            [only] => format!("other {}", only.name),
            _ => inside
                .iter()
                .map(|group| &*group.name)
                .collect::<Vec<_>>()
                .join("+"),
        }
    }
}
