//! Writes files whole or not at all, and never over one that the same command reads or writes.

use anyhow::{Context, Result, bail, ensure};
use atomic_write_file::AtomicWriteFile;
use metacenter_vessel::CriteriaSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

/// The extensions that an output may have, its usual one first.
pub type Format = &'static [&'static str];
pub const CSV: Format = &["csv"];
/// A plot.
pub const SVG: Format = &["svg", "html", "htm"];
pub const HTML: Format = &["html", "htm"];
pub const MESH: Format = &["obj", "stl", "ply"];
/// A wave model.
pub const WAVES: Format = &["waves"];

/// Extensions that promise a format. Any other, or none, is the user's own business.
const PROMISING: &str = "csv svg svgz html htm obj stl ply png jpg jpeg gif webp bmp tif tiff avif pdf eps ps dxf \
    xls xlsx ods doc docx odt json parquet gz zip";

/// The files that a command has in use.
pub struct Files {
    /// Each with what it is to the command.
    used: Vec<(PathBuf, String)>,
}

impl Files {
    /// `json` takes standard output.
    pub fn reading(inputs: &[PathBuf], json: bool) -> Self {
        let input = |path: &PathBuf| Some((fs::canonicalize(path).ok()?, "the input".to_owned()));
        let stdout = json.then(|| (PathBuf::from("-"), "where --json goes".to_owned()));
        Self { used: inputs.iter().filter_map(input).chain(stdout).collect() }
    }

    /// With the files that these were read from.
    pub fn and_criteria(mut self, sets: &[CriteriaSet]) -> Self {
        let files: Vec<PathBuf> = sets.iter().filter_map(|set| set.file().map(Path::to_owned)).collect();
        self.used.extend(Self::reading(&files, false).used);
        self
    }

    /// Opens the output that a flag names, before any work is done. `-` is standard output.
    pub fn create(&mut self, flag: &str, path: Option<&PathBuf>, format: Format) -> Result<Option<Output>> {
        let create = |path: &PathBuf| {
            self.open(flag, path, format)
                .with_context(|| format!("--{flag} {}: cannot write it", path.display()))
        };
        path.map(create).transpose()
    }

    fn open(&mut self, flag: &str, path: &Path, format: Format) -> Result<Output> {
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Ok(Output::new(path, Sink::Stream(Box::new(File::create(path)?))));
        }
        let real = if path == Path::new("-") { path.to_owned() } else { resolved(path)? };
        if let Some((_, role)) = self.used.iter().find(|used| used.0 == real) {
            bail!("it is {role}; choose another name");
        }
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        ensure!(
            format.contains(&extension.as_str())
                || !PROMISING.split_whitespace().any(|known| known == extension),
            "it would not be a .{extension} file; end the name in .{}",
            if format == MESH { format.join(", .") } else { format[0].to_owned() }
        );
        self.used.push((real.clone(), format!("where --{flag} goes")));
        Ok(match real.parent().filter(|_| real.is_absolute()) {
            Some(folder) => Output::new(&real, Sink::Spool(tempfile::tempfile_in(folder)?)),
            None => Output::new(&real, Sink::Stream(Box::new(io::stdout().lock()))),
        })
    }

    /// Whether an output has taken standard output, so that the answer must stay off it.
    pub fn take_stdout(&self) -> bool {
        self.used.iter().any(|(path, role)| path == Path::new("-") && !role.contains("--json"))
    }
}

/// The one name of a file that need not exist yet. Through a link, it is the file that the link points to.
fn resolved(path: &Path) -> Result<PathBuf> {
    if let Ok(real) = fs::canonicalize(path) {
        return Ok(real);
    }
    ensure!(!path.is_symlink(), "it is a link to a file that does not exist; name that file");
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let real =
        fs::canonicalize(folder).ok().with_context(|| format!("there is no folder {}", folder.display()))?;
    Ok(real.join(path.file_name().context("it names no file")?))
}

enum Sink {
    /// Standard output, a pipe or a device.
    Stream(Box<dyn Write>),
    /// A file with no name, so that nothing is left if the command is stopped.
    Spool(File),
}

pub struct Output {
    pub path: PathBuf,
    writer: BufWriter<Sink>,
}

impl Output {
    fn new(path: &Path, sink: Sink) -> Self {
        Self { path: path.to_owned(), writer: BufWriter::new(sink) }
    }

    /// Writes the last of it, and puts the file in place with the mode of the one that it replaces.
    pub fn finish(mut self, rest: impl AsRef<[u8]>) -> Result<()> {
        let mut finish = || {
            self.writer.write_all(rest.as_ref())?;
            self.writer.flush()?;
            let Sink::Spool(spool) = self.writer.get_mut() else { return Ok(()) };
            let mut file = AtomicWriteFile::open(&self.path)?;
            spool.rewind()?;
            io::copy(spool, file.as_file_mut())?;
            file.commit()
        };
        finish().with_context(|| format!("cannot write {}", self.path.display()))
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::Stream(stream) => stream.write(bytes),
            Self::Spool(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Self::Stream(stream) = self { stream.flush() } else { Ok(()) }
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
