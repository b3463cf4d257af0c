//! Saving a file whole or not at all.

use std::fs::{self, File};
use std::io;
use std::path::Path;

/// Has `write` fill a temporary file beside `path`, which takes its place once it is on the disk.
/// After a failure, whatever was at `path` is as it was.
pub fn replace(path: &Path, write: impl FnOnce(&mut File) -> io::Result<()>) -> io::Result<()> {
    // A link stays a link, and its target is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(io::ErrorKind::IsADirectory)?;
    let old = fs::metadata(&path).ok();
    if let Some(old) = &old {
        if !old.is_file() {
            return Err(io::Error::other("something that is not a file has that name"));
        }
        if old.permissions().readonly() {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
        }
    }
    // Made as any new file is, where the default would be private to its owner.
    let mut draft =
        tempfile::Builder::new().prefix(".saving-").make_in(folder, |at| File::create_new(at))?;
    if let Some(old) = old {
        // Some file systems have no permissions.
        draft.as_file().set_permissions(old.permissions()).ok();
    }
    write(draft.as_file_mut())?;
    draft.as_file().sync_all()?;
    draft.persist(&path)?;
    // The new name is on the disk once the folder is. Not every system can sync one.
    File::open(folder).and_then(|folder| folder.sync_all()).ok();
    Ok(())
}
