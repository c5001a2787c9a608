//! Saving without overwriting what someone else has written.

use std::fs::File;
use std::path::Path;

use super::files;
use crate::formats;
use crate::syntax::Problem;

/// What may be at the path for the save to go ahead.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Replace {
    Nothing,
    /// The text that was read or last saved.
    Only(std::sync::Arc<str>),
    Anything,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SaveError {
    /// Something else is there.
    Taken,
    Failed(Problem),
}

pub fn save(path: &Path, text: &str, replace: &Replace) -> Result<(), SaveError> {
    // Two dashboards must not both pass the check before either writes. Where folders cannot
    // be locked the check still stands, and only that instant is unguarded.
    let folder = path.parent().and_then(|folder| File::open(folder).ok());
    if let Some(folder) = &folder {
        (0..50)
            .take_while(|_| matches!(folder.try_lock(), Err(std::fs::TryLockError::WouldBlock)))
            .for_each(|_| {
                std::thread::sleep(std::time::Duration::from_millis(10));
            });
    }
    if *replace != Replace::Anything && path.is_file() {
        let found = formats::decode(&files::read(path).map_err(|_| SaveError::Taken)?);
        let as_read = || formats::to_deck_file("", &found, None).map(|(text, _)| text);
        let expected = matches!(replace, Replace::Only(old) if formats::mend_toml(&found) == **old || as_read().is_ok_and(|text| text == **old));
        if !expected && found != text {
            return Err(SaveError::Taken);
        }
    }
    files::write_atomically(path, text.as_bytes()).map_err(SaveError::Failed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_expected_text_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("d.toml");
        assert_eq!(save(&path, "name = 'A'", &Replace::Nothing), Ok(()));
        assert_eq!(
            save(&path, "name = 'B'", &Replace::Nothing),
            Err(SaveError::Taken)
        );
        assert_eq!(
            save(&path, "name = 'B'", &Replace::Only("name = 'C'".into())),
            Err(SaveError::Taken)
        );
        assert_eq!(
            save(&path, "name = 'B'", &Replace::Only("name = 'A'".into())),
            Ok(())
        );
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "name = 'B'");
    }
}
