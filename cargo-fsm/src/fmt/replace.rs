//! Replaces a file in one step, so that nobody ever sees half of it.

use crate::error::{Error, Result};
use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// Puts `new` in the place of `old`. A symbolic link stays one, and its target is replaced.
pub fn replace(path: &Path, old: &str, new: &str) -> Result<()> {
    swap(path, old, new).map_err(|cause| Error::file("write", path, &cause))
}

fn swap(path: &Path, old: &str, new: &str) -> io::Result<()> {
    let real = path.canonicalize()?;
    let metadata = real.metadata()?;
    // Renaming asks only the folder's leave, so it would pass over the file's own protection.
    if metadata.permissions().readonly() {
        return Err(io::Error::other("it is read-only"));
    }
    let folder = real.parent().unwrap_or(&real);
    let mut draft = tempfile::Builder::new().prefix(".fsm-fmt").tempfile_in(folder)?;
    draft.write_all(new.as_bytes())?;
    #[cfg(unix)]
    {
        use std::os::unix::fs::{MetadataExt, fchown};
        // Not every user may give a file away, and that is no reason to leave it unformatted.
        let _ = fchown(draft.as_file(), None, Some(metadata.gid()));
        let _ = fchown(draft.as_file(), Some(metadata.uid()), None);
    }
    draft.as_file().set_permissions(metadata.permissions())?;
    draft.as_file().sync_all()?;
    if fs::read(&real)? != old.as_bytes() {
        return Err(io::Error::other("it changed while it was being formatted"));
    }
    draft.persist(&real)?;
    Ok(())
}
