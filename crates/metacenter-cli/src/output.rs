//! Writes files whole or not at all.

use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use tempfile::TempPath;

pub struct Output {
    writer: BufWriter<Box<dyn Write>>,
    path: PathBuf,
    /// The file that is being written beside `path`, and is deleted unless it is finished.
    draft: Option<TempPath>,
}

impl Output {
    /// `-` is standard output. `input` is a file that must not be overwritten.
    pub fn create(path: &Path, input: impl AsRef<Path>) -> Result<Self> {
        let cannot = || format!("cannot write {}", path.display());
        // Through a link, the file that it points to is the one to replace.
        let real = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        ensure!(
            fs::canonicalize(input).ok().as_ref() != Some(&real),
            "{}: it is the input; choose another name",
            cannot()
        );
        let (writer, draft): (Box<dyn Write>, _) = if path == Path::new("-") {
            (Box::new(io::stdout().lock()), None)
        } else if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            (Box::new(File::create(path).with_context(cannot)?), None)
        } else {
            let folder =
                real.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
            ensure!(folder.is_dir(), "{}: there is no folder {}", cannot(), folder.display());
            let draft =
                tempfile::Builder::new().prefix(".metacenter").make_in(folder, |name| File::create_new(name));
            let (file, name) = draft.with_context(cannot)?.into_parts();
            (Box::new(file), Some(name))
        };
        Ok(Self { writer: BufWriter::new(writer), path: real, draft })
    }

    pub fn takes_stdout(&self, json: bool) -> Result<bool> {
        let takes = self.path == Path::new("-");
        ensure!(
            !(takes && json),
            "the CSV and --json cannot both go to standard output; give the CSV a file"
        );
        Ok(takes)
    }

    pub fn finish(mut self) -> Result<()> {
        let cannot = || format!("cannot write {}", self.path.display());
        self.writer.flush().with_context(cannot)?;
        drop(self.writer);
        self.draft.map_or(Ok(()), |draft| draft.persist(&self.path).with_context(cannot))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

pub fn write(path: &Path, input: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Result<()> {
    let mut output = Output::create(path, input)?;
    output.write_all(contents.as_ref()).with_context(|| format!("cannot write {}", path.display()))?;
    output.finish()
}
