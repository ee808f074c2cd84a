//! Paths to streams of UTF-8.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use walkdir::{DirEntry, WalkDir};

use super::{Problem, ScanOptions};

const GIT: &str = ".git";

pub(super) type Stream = Box<dyn Read + Send>;

pub(super) struct Source {
    path: PathBuf,
    pub name: Arc<str>,
    /// Whether text that is no transcript is taken as one message. A folder holds much else.
    pub may_be_message: bool,
    pub is_markdown: bool,
}

pub(super) fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

pub(super) fn is_markdown(name: &str) -> bool {
    matches!(&*extension(name), "md" | "markdown")
}

/// In lower case, and without that of any compression.
fn extension(name: &str) -> String {
    let bare = name.trim_end_matches(".gz").trim_end_matches(".zst");
    Path::new(bare).extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// The files under `paths`, each folder in the order of its names.
pub(super) fn walk(paths: Vec<PathBuf>) -> impl Iterator<Item = Result<Source, Problem>> + Send {
    paths.into_iter().flat_map(|root| {
        let entries = (root.is_dir() && !is_stdin(&root)).then(|| entries(&root));
        let named = entries.is_none().then(|| Ok(Source::new(root, true)));
        let entries = entries.into_iter().flatten();
        named.into_iter().chain(entries.filter_map(|entry| match entry {
            Ok(entry) => entry.file_type().is_file().then(|| Ok(Source::new(entry.into_path(), false))),
            // The folder that a loop leads back to is being read already.
            Err(error) if error.loop_ancestor().is_some() => None,
            Err(error) => {
                let file = error.path().unwrap_or(Path::new("")).to_string_lossy().into();
                Some(Err(Problem {
                    file,
                    line: None,
                    cause: format!("cannot be read: {}", io::Error::from(error).kind()),
                }))
            }
        }))
    })
}

/// The bytes on disk of the files under `paths`.
#[cfg(feature = "cli")]
pub(crate) fn total_size(paths: &[PathBuf]) -> u64 {
    walk(paths.to_vec())
        .flatten()
        .filter_map(|source| source.path.metadata().ok())
        .map(|file| file.len())
        .sum()
}

fn entries(root: &Path) -> impl Iterator<Item = Result<DirEntry, walkdir::Error>> + Send + use<> {
    let real_root = root.canonicalize().unwrap_or_else(|_| root.to_owned());
    let is_real_root_in_projects = is_in_projects(&real_root);
    let is_wanted = move |entry: &DirEntry| {
        // Claude Code keeps tool output, notes and indexes beside its logs.
        let is_beside_logs = entry.file_type().is_file()
            && (is_real_root_in_projects || is_in_projects(entry.path()))
            && extension(&entry.file_name().to_string_lossy()) != "jsonl";
        entry.depth() == 0
            || !(entry.file_name() == GIT || is_beside_logs || is_second_name(entry, &real_root))
    };
    WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter().filter_entry(is_wanted)
}

fn is_in_projects(path: &Path) -> bool {
    path.ancestors().any(|folder| folder.ends_with(".claude/projects"))
}

/// Whether `entry` is a link to what the walk from `real_root` reads anyway.
fn is_second_name(entry: &DirEntry, real_root: &Path) -> bool {
    let is_read = |target: PathBuf| {
        target.strip_prefix(real_root).is_ok_and(|inside| inside.iter().all(|name| name != GIT))
            && (target.is_dir() || target.extension() == entry.path().extension())
    };
    entry.path_is_symlink() && entry.path().canonicalize().is_ok_and(is_read)
}

impl Source {
    fn new(path: PathBuf, is_named: bool) -> Self {
        let name: Arc<str> = path.to_string_lossy().into();
        let is_markdown = is_markdown(&name);
        let may_be_message = is_markdown || (is_named && matches!(&*extension(&name), "txt" | ""));
        Self { path, name, may_be_message, is_markdown }
    }

    pub fn open(&self, options: &ScanOptions) -> io::Result<Stream> {
        let source: Stream =
            if is_stdin(&self.path) { Box::new(io::stdin()) } else { Box::new(File::open(&self.path)?) };
        let mut raw = BufReader::new(Counted { source, progress: options.progress.clone() });
        let bytes: Stream = match raw.fill_buf()? {
            [0x1F, 0x8B, ..] => Box::new(flate2::bufread::MultiGzDecoder::new(raw)),
            [0x28, 0xB5, 0x2F, 0xFD, ..] => Box::new(zstd::Decoder::with_buffer(raw)?),
            _ => Box::new(raw),
        };
        let text =
            encoding_rs_io::DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(bytes);
        Ok(Box::new(text))
    }
}

struct Counted {
    source: Stream,
    progress: Option<Arc<dyn Fn(usize) + Send + Sync>>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let size = self.source.read(buffer)?;
        if let Some(progress) = &self.progress {
            progress(size);
        }
        Ok(size)
    }
}
