//! Saving without overwriting what someone else has written.

use std::fs::File;
use std::path::Path;

use super::files;
use crate::deck::has_sheet_ending;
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
    let real = files::real_path(path).ok();
    let folder = real.and_then(|path| File::open(path.parent()?).ok());
    if let Some(folder) = &folder {
        (0..50)
            .take_while(|_| matches!(folder.try_lock(), Err(std::fs::TryLockError::WouldBlock)))
            .for_each(|_| {
                std::thread::sleep(std::time::Duration::from_millis(10));
            });
    }
    let on_disk = path.is_file().then(|| files::read(path));
    if let Some(bytes) = on_disk.as_ref().filter(|_| *replace != Replace::Anything) {
        let found = formats::decode(bytes.as_ref().map_err(|_| SaveError::Taken)?);
        let is_as_read = |old: &str| {
            found == old
                || formats::mend_toml(&found) == old
                || formats::to_deck_file("", &found, None).is_ok_and(|(text, _)| text == old)
        };
        let is_expected = matches!(replace, Replace::Only(old) if is_as_read(old));
        if !is_expected && found != text {
            return Err(SaveError::Taken);
        }
    }
    let mark = match on_disk {
        Some(Ok(old)) if has_sheet_ending(&path.to_string_lossy()) && needs_mark(&old, text) => {
            "\u{feff}"
        }
        _ => "",
    };
    let text = format!("{mark}{text}");
    files::write_atomically(path, text.as_bytes()).map_err(SaveError::Failed)
}

/// Excel reads UTF-8 only after a byte-order mark. A sheet that was in UTF-8 without one stays so.
fn needs_mark(old: &[u8], new: &str) -> bool {
    if old.is_ascii() {
        !new.is_ascii()
    } else {
        formats::decode(old).as_bytes() != old
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_spreadsheet_keeps_its_accents_for_the_program_that_wrote_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("cards.csv");
        let cases: [(&[u8], &str); 4] = [
            (b"Name\nF\xe9e", "\u{feff}Name\nFée,1"),
            (b"Name\nFee", "\u{feff}Name\nFée,1"),
            ("\u{feff}Name\nFée".as_bytes(), "\u{feff}Name\nFée,1"),
            ("Name\nFée".as_bytes(), "Name\nFée,1"),
        ];
        for (old, new) in cases {
            std::fs::write(&path, old).unwrap();
            let read = Replace::Only(formats::decode(old).into());
            assert_eq!(save(&path, "Name\nFée,1", &read), Ok(()));
            assert_eq!(std::fs::read_to_string(&path).unwrap(), new);
        }
    }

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
