//! Reading within a limit, writing all or nothing, and the user's folders.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

use crate::deck::MAX_FILE_BYTES;
use crate::syntax::Problem;

/// How the name of a file begins until it is whole.
pub const UNFINISHED: &str = ".decklab-";

/// An I/O error as a problem at `path`, without the "(os error 2)".
pub fn problem(path: &Path, error: &io::Error) -> Problem {
    let text = error.to_string();
    Problem::new(
        text.split(" (os error")
            .next()
            .unwrap_or(&text)
            .to_lowercase(),
    )
    .at(path.display())
}

/// Reads no more than a deck may hold, so that `/dev/zero` gets a quick refusal.
pub fn read_limited(reader: impl Read, path: &Path) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    reader
        .take(MAX_FILE_BYTES as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(|error| problem(path, &error))?;
    if bytes.len() > MAX_FILE_BYTES {
        return Err(Problem::new(format!(
            "too large: the limit is {} MiB",
            MAX_FILE_BYTES >> 20
        ))
        .at(path.display()));
    }
    Ok(bytes)
}

pub fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    read_limited(
        File::open(path).map_err(|error| problem(path, &error))?,
        path,
    )
}

/// Where a write to this path would land, even if that file has yet to be made.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    const MOST_LINKS: usize = 40;
    let mut path = std::path::absolute(path)?;
    for _ in 0..MOST_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Ok(path);
        };
        let folder = fs::canonicalize(folder)?;
        match fs::read_link(&path) {
            Ok(target) => path = folder.join(target),
            Err(_) => return Ok(folder.join(name)),
        }
    }
    Err(io::Error::other("its links lead in a circle"))
}

/// Replaces the file whole or not at all, keeping its permissions and any link to it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let write = || {
        let target = real_path(path)?;
        let folder = target.parent().unwrap_or(Path::new("."));
        let existing = fs::metadata(&target).ok();
        if existing
            .as_ref()
            .is_some_and(|existing| !existing.is_file())
        {
            return Err(io::Error::other("not a regular file"));
        }
        if existing
            .as_ref()
            .is_some_and(|existing| existing.permissions().readonly())
        {
            return Err(io::Error::other("the file is read-only"));
        }
        // Opened by hand so that a new file gets the usual permissions, and not tempfile's 0600.
        let mut file = tempfile::Builder::new()
            .prefix(UNFINISHED)
            .make_in(folder, |path| File::create_new(path))?;
        if let Some(existing) = existing {
            file.as_file().set_permissions(existing.permissions())?;
        }
        file.as_file_mut().write_all(bytes)?;
        file.as_file().sync_all()?;
        file.persist(&target).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| problem(path, &error))
}

/// Like [`write_atomically`], for a file in one of our own folders, which may not exist yet.
pub fn write_own(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    path.parent().map_or(Ok(()), create_own_folder)?;
    write_atomically(path, bytes)
}

/// For the user's eyes alone, as XDG asks, since a recovery file holds the whole text of a deck.
pub fn create_own_folder(folder: &Path) -> Result<(), Problem> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder
        .recursive(true)
        .create(folder)
        .map_err(|error| problem(folder, &error))
}

/// decklab's own folders under the user's XDG folders.
#[derive(Clone, Debug)]
pub struct Folders {
    /// `config.toml` and `themes/`.
    pub config: PathBuf,
    /// Card pools.
    pub data: PathBuf,
    /// Recovery files.
    pub state: PathBuf,
}

impl Folders {
    pub fn find() -> Result<Self, Problem> {
        let base = etcetera::choose_base_strategy()
            .map_err(|_| Problem::new("there is no home folder; set HOME"))?;
        Ok(Self {
            config: base.config_dir().join("decklab"),
            data: base.data_dir().join("decklab"),
            state: base
                .state_dir()
                .unwrap_or_else(|| base.data_dir())
                .join("decklab"),
        })
    }
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;
    use std::os::unix::fs::{PermissionsExt, symlink};

    #[test]
    fn a_write_goes_through_a_link_and_keeps_the_mode() {
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (
            folder.path().join("deck.toml"),
            folder.path().join("link.toml"),
        );
        fs::write(&file, "old").unwrap();
        fs::set_permissions(&file, fs::Permissions::from_mode(0o640)).unwrap();
        symlink(&file, &link).unwrap();
        write_atomically(&link, b"new").unwrap();
        assert_eq!(fs::read(&file).unwrap(), b"new");
        assert_eq!(
            fs::metadata(&file).unwrap().permissions().mode() & 0o777,
            0o640
        );
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }

    #[test]
    fn a_dangling_link_gets_its_file_and_a_circle_is_refused() {
        let folder = tempfile::tempdir().unwrap();
        let at = |name| folder.path().join(name);
        symlink("later.toml", at("link")).unwrap();
        write_atomically(&at("link"), b"new").unwrap();
        assert!(at("link").is_symlink());
        assert_eq!(fs::read(at("later.toml")).unwrap(), b"new");
        symlink("circle", at("circle")).unwrap();
        assert!(
            write_atomically(&at("circle"), b"")
                .unwrap_err()
                .cause
                .contains("circle")
        );
    }

    #[test]
    fn an_endless_file_is_refused() {
        assert_eq!(
            read_limited(io::repeat(0), Path::new("x"))
                .unwrap_err()
                .to_string(),
            "x: too large: the limit is 5 MiB"
        );
    }
}
