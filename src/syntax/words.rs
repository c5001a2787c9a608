//! Enums whose variants are words of the file format.

macro_rules! words {
    ($(#[$meta:meta])* $name:ident, $what:literal { $($(#[$about:meta])* $variant:ident = $word:literal),+ $(,)? }) => {
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize, serde::Deserialize)]
        pub enum $name { $($(#[$about])* #[serde(rename = $word)] $variant),+ }

        impl $name {
            pub const ALL: &[Self] = &[$(Self::$variant),+];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $word),+ }
            }

            pub fn parse(word: &str) -> Result<Self, String> {
                let folded = $crate::syntax::fold(word);
                Self::ALL.iter().copied().find(|known| known.name() == folded)
                    .ok_or_else(|| $crate::syntax::unknown($what, word, [$($word),+]))
            }
        }
    };
}
pub(crate) use words;
