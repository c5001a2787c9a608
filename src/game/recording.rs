//! For tests: a game is its seed and its choices, and any legal choices make a game.

use std::collections::VecDeque;

use super::choice::{Ask, Choice};
use super::event::{Event, Sink};
use super::state::Game;
use crate::stats::{Generator, below, stream};

#[derive(Default)]
struct Recording {
    steps_in: bool,
    /// Answers at random, and now and then leaves one to the bot.
    whim: Option<Generator>,
    script: VecDeque<Choice>,
    made: Vec<Choice>,
    events: Vec<String>,
}

impl Sink for Recording {
    fn note(&mut self, game: &Game, event: Event) {
        match event {
            Event::Chose(choice) => self.made.push(choice),
            _ => self.events.push(format!("{event:?} {:?}", game.me().hand)),
        }
    }

    fn steps_in(&self) -> bool {
        self.steps_in
    }

    fn answer(&mut self, _: &Game, ask: &Ask) -> Option<Choice> {
        if let Some(random) = &mut self.whim {
            return ask
                .options
                .get(below(random, ask.options.len() + 1))
                .copied();
        }
        let choice = self.script.pop_front()?;
        assert!(ask.options.contains(&choice), "{choice:?} for {ask:?}");
        Some(choice)
    }
}

/// Whatever plays a game to a sink of any type.
pub trait Playable {
    fn play(&self, sink: &mut impl Sink);
}

/// Recording changes nothing, and both the bots' choices and random ones play their game again.
pub fn assert_replays(game: &impl Playable, case: u64) {
    let played = |steps_in, whim, script: &[Choice]| {
        let mut recording = Recording {
            steps_in,
            whim,
            script: script.iter().copied().collect(),
            ..Recording::default()
        };
        game.play(&mut recording);
        assert!(recording.script.is_empty(), "case {case}");
        recording
    };
    let by_bots = played(true, None, &[]);
    assert_eq!(
        played(false, None, &[]).events,
        by_bots.events,
        "case {case}"
    );
    for first in [by_bots, played(true, Some(stream(case, 1, 1)), &[])] {
        let again = played(true, None, &first.made);
        assert_eq!(first.events, again.events, "case {case}");
        assert_eq!(first.made, again.made, "case {case}");
    }
}
