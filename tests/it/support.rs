use std::path::PathBuf;

use askmark::{Answer, Question, QuestionOption};
use assert_cmd::Command;
use proptest::test_runner::{Config, RngSeed};

pub const BINARY: &str = env!("CARGO_BIN_EXE_askmark");

pub struct Run {
    pub status: i32,
    pub out: String,
    pub err: String,
}

pub fn askmark(args: &[&str], input: impl Into<Vec<u8>>) -> Run {
    run(Command::new(BINARY).args(args).write_stdin(input))
}

pub fn run(command: &mut Command) -> Run {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Run { status: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

impl Run {
    pub fn json(&self) -> serde_json::Value {
        serde_json::from_str(&self.out).unwrap_or_else(|_| panic!("no JSON: {}{}", self.out, self.err))
    }

    #[track_caller]
    pub fn assert_refused(&self, cause: &str) {
        assert_eq!((self.status, self.out.as_str(), self.err.lines().count()), (2, "", 1), "{}", self.err);
        assert!(self.err.contains(cause), "{}", self.err);
    }
}

/// The files in `folder` and its subfolders that end in `extension`.
pub fn files(folder: &str, extension: &str) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter();
    entries
        .map(|entry| entry.unwrap().into_path())
        .filter(|path| path.to_str().unwrap().ends_with(extension))
        .collect()
}

pub fn cases() -> Vec<String> {
    files("corpus", ".md").iter().map(|path| std::fs::read_to_string(path).unwrap()).collect()
}

pub fn questions(markdown: &str) -> Vec<Question> {
    askmark::parse(markdown).into_questions()
}

pub fn choice(prompt: &str, labels: &[&str]) -> Question {
    Question::choice(prompt, labels.iter().map(|&label| QuestionOption::new(label)).collect())
}

/// An answer with the space-separated `picks`, and `custom` unless it is empty.
pub fn answer(picks: &str, custom: &str) -> Answer {
    Answer {
        picks: picks.split_whitespace().map(Into::into).collect(),
        custom: (!custom.is_empty()).then(|| custom.into()),
    }
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}
