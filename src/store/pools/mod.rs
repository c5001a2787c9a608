//! Card pools on disk and on the network.

use std::path::Path;
use std::sync::Arc;

use crate::deck::{Game, Pool};
use crate::syntax::Problem;

/// The pool to lay over a deck of this game: `file` if one is given, else the one that was added.
pub fn for_game(_game: &Game, _file: Option<&Path>) -> Result<Option<Arc<dyn Pool>>, Problem> {
    Ok(None)
}
